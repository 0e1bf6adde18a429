import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import { type ReactElement, type ReactNode, useRef } from "react";

/** Screen readers navigate by landmarks, so menus go inside one. */
const getLandmark = () => document.querySelector("main");

/** On a phone a submenu has no room beside its menu, and lies over it. */
const isNarrow = () => innerWidth < 640;

function MenuContent({ label, children, onClosed }: { label?: string; children: ReactNode; onClosed?: () => void }) {
  const openedFrom = useRef(document.activeElement);
  return (
    <Radix.Portal container={getLandmark()}>
      <Radix.Content
        aria-label={label}
        {...(label && { "aria-labelledby": undefined })}
        align="start"
        // Beside its point, a tall menu can slide up to fit.
        side={onClosed && !isNarrow() ? "right" : "bottom"}
        sideOffset={4}
        collisionPadding={8}
        loop
        className="popup menu"
        onCloseAutoFocus={(event) => {
          // A command may have moved the focus to a field or a dialog, where it stays.
          const isFocusMoved = document.activeElement !== document.body;
          if (isFocusMoved || onClosed) event.preventDefault();
          if (!isFocusMoved && onClosed && openedFrom.current instanceof HTMLElement) openedFrom.current.focus();
          onClosed?.();
        }}
      >
        {children}
      </Radix.Content>
    </Radix.Portal>
  );
}

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <MenuContent>{children}</MenuContent>
    </Radix.Root>
  );
}

/** A menu that is open at a point of the window. One serves every card, which keeps cards cheap to draw. */
export function MenuAt(props: {
  at: { x: number; y: number };
  label: string;
  onClose: () => void;
  children: ReactNode;
}) {
  return (
    <Radix.Root open modal={false} onOpenChange={props.onClose}>
      <Radix.Trigger asChild>
        <span
          aria-hidden
          className="fixed"
          style={{ left: props.at.x, top: isNarrow() ? Math.min(props.at.y, 64) : props.at.y }}
        />
      </Radix.Trigger>
      <MenuContent label={props.label} onClosed={() => {}}>
        {props.children}
      </MenuContent>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Shown in place of the icon. */
  mark?: ReactNode;
  keys?: string;
  /** Secondary text at the end of the line. */
  aside?: string;
  /** A second line, which makes the item a block of text with no icon. */
  detail?: string;
  checked?: boolean;
  disabled?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon, mark, keys, aside, detail, checked, disabled, onSelect, children }: MenuItemProps) {
  if (detail) {
    return (
      <Radix.Item className="menu-item flex-col items-start gap-0 px-2.5 py-1.5" onSelect={onSelect}>
        <span className="font-medium">{children}</span>
        <span className="text-muted text-xs">{detail}</span>
      </Radix.Item>
    );
  }
  const Item = checked === undefined ? Radix.Item : Radix.CheckboxItem;
  const Icon = checked ? Check : icon;
  return (
    <Item className="menu-item" disabled={disabled} onSelect={onSelect} {...(checked !== undefined && { checked })}>
      <span
        aria-hidden
        className={`w-4 shrink-0 text-muted ${checked === undefined ? "in-[[role=group]]:hidden" : ""}`}
      >
        {Icon ? <Icon size={16} /> : mark}
      </span>
      <span className="min-w-0 flex-1 truncate">{children}</span>
      {aside && <span className="pl-4 text-muted text-xs">{aside}</span>}
      {keys && (
        <kbd
          aria-hidden
          data-keys={keys}
          className="pointer-coarse:hidden pl-4 font-sans text-muted text-xs after:content-[attr(data-keys)]"
        />
      )}
    </Item>
  );
}

/** Items under a heading, which takes the place of their icons. */
export function MenuGroup({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Radix.Group aria-label={label}>
      <Radix.Label aria-hidden className="section-title px-2 py-1">
        {label}
      </Radix.Label>
      {children}
    </Radix.Group>
  );
}

export function MenuSeparator() {
  return <Radix.Separator className="-mx-1.5 my-1.5 h-px bg-line" />;
}

export function Submenu({ label, icon: Icon, children }: { label: string; icon?: LucideIcon; children: ReactNode }) {
  return (
    <Radix.Sub>
      <Radix.SubTrigger className="menu-item data-[state=open]:bg-sunken">
        <span className="w-4 shrink-0 text-muted">{Icon && <Icon size={16} aria-hidden />}</span>
        <span className="flex-1">{label}</span>
        <ChevronRight size={14} aria-hidden className="text-muted" />
      </Radix.SubTrigger>
      <Radix.Portal container={getLandmark()}>
        <Radix.SubContent
          sideOffset={isNarrow() ? -150 : 8}
          alignOffset={isNarrow() ? 24 : -6}
          collisionPadding={8}
          className="popup menu min-w-44"
        >
          {children}
        </Radix.SubContent>
      </Radix.Portal>
    </Radix.Sub>
  );
}
