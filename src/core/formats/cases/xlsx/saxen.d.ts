/** The part of saxen's API that is used. The package has no types. */
declare module "saxen" {
  type DecodeEntities = (text: string) => string;

  export class Parser {
    on(event: "openTag", handler: (name: string, getAttributes: () => Record<string, string>) => void): this;
    on(event: "closeTag" | "cdata", handler: (value: string) => void): this;
    on(event: "text", handler: (text: string, decodeEntities: DecodeEntities) => void): this;
    on(event: "error", handler: (error: Error) => void): this;
    write(chunk: string): this;
    end(): void;
  }

  export const decode: DecodeEntities;
}
