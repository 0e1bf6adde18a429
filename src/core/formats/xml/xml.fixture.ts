import { parseNetwork } from "../parse.ts";

export const parseSource = (source) => parseNetwork(source).network;
export const getNodeByName = (network, name) => network.nodes.find((node) => node.name === name);

/** Uneven state counts throughout, so that any error in order shows. */
export const ORCHARD_XDSL = `<?xml version="1.0" encoding="ISO-8859-1"?>
<smile version="1.0" id="Orchard">
<nodes>
<cpt id="Frost"><state id="hard"/><state id="none"/><state id="light"/>
<probabilities>0.1 0.6 0.3</probabilities></cpt>
<decision id="Spray"><state id="yes"/><state id="no"/><parents>Frost</parents></decision>
<deterministic id="Pests"><state id="many"/><state id="few"/><parents>Spray</parents>
<resultingstates>few many</resultingstates></deterministic>
<noisymax id="Loss"><state id="total"/><state id="some"/><state id="no"/><parents>Frost Pests</parents>
<strengths>2 0 1 0 1</strengths>
<parameters>0 0.2 0.8 0.5 0.3 0.2 0 0 1 0.1 0.4 0.5 0 0 1 0 0.1 0.9</parameters></noisymax>
<utility id="Crop"><parents>Loss</parents><utilities>0 50 100</utilities></utility>
<utility id="Cost"><parents>Spray</parents><utilities>5 0</utilities></utility>
<mau id="Profit"><parents>Crop Cost</parents><weights>1 -2</weights></mau>
</nodes>
<extensions><genie version="1.0" name="Verger d'été"><comment>One\\nTwo</comment>
<node id="Frost"><name>Gelée</name><interior color="ff9999"/><position>10 20 90 60</position></node>
<submodel id="Money"><node id="Crop"><name>Crop</name><position>10 20 90 60</position></node></submodel>
<textbox><caption>A &amp; B</caption><position>200 10 320 60</position></textbox>
</genie></extensions>
</smile>
`;

export const GARDEN_XMLBIF = `<?xml version="1.0" encoding="UTF-8"?>
<BIF VERSION="0.3">
\t<NETWORK>
\t\t<NAME>Jardín</NAME>
\t\t<VARIABLE TYPE="nature">
\t\t\t<NAME>Season</NAME>
\t\t\t<OUTCOME>spring</OUTCOME>
\t\t\t<OUTCOME>summer</OUTCOME>
\t\t\t<OUTCOME>autumn</OUTCOME>
\t\t\t<PROPERTY>position = (40, -20.5)</PROPERTY>
\t\t</VARIABLE>
\t\t<VARIABLE TYPE="nature">
\t\t\t<NAME>Rain</NAME>
\t\t\t<OUTCOME>yes</OUTCOME>
\t\t\t<OUTCOME>no</OUTCOME>
\t\t\t<PROPERTY>observed no</PROPERTY>
\t\t</VARIABLE>
\t\t<DEFINITION>
\t\t\t<FOR>Season</FOR>
\t\t\t<TABLE>0.2 0.5 0.3</TABLE>
\t\t</DEFINITION>
\t\t<DEFINITION>
\t\t\t<FOR>Rain</FOR>
\t\t\t<GIVEN>Season</GIVEN>
\t\t\t<TABLE>0.6 0.4 0.1 0.9 0.7 0.3</TABLE>
\t\t</DEFINITION>
\t</NETWORK>
</BIF>
`;

const createNamedElements = (tag, names) =>
  names
    .split(" ")
    .filter(Boolean)
    .map((name) => `<${tag} name="${name}"/>`)
    .join("");

export const createVariableXml = (name, role, states = "", more = "") =>
  `<Variable name="${name}" role="${role}"><States>${createNamedElements("State", states)}</States>${more}</Variable>\n`;
export const createPotentialXml = (type, names, body = "") =>
  `<Potential type="${type}"><Variables>${createNamedElements("Variable", names)}</Variables>${body}</Potential>\n`;
export const createTableXml = (names, values) => createPotentialXml("Table", names, `<Values>${values}</Values>`);
export const createBranchXml = (states, body) =>
  `<Branch><States>${createNamedElements("State", states)}</States>${body}</Branch>`;
export const createTreeXml = (names, top, ...branches) =>
  createPotentialXml("Tree/ADD", names, `<TopVariable name="${top}"/><Branches>${branches.join("")}</Branches>`);

/** A has three states and B two; `variables` and `potentials` add to them, and `after` follows the network. */
export const createPgmx = (variables, potentials, after = "") => `<?xml version="1.0" encoding="UTF-8"?>
<ProbModelXML formatVersion="0.2.0"><ProbNet type="InfluenceDiagram"><Comment>Año</Comment>
<Variables>${createVariableXml("A", "chance", "a b c")}${createVariableXml("B", "chance", "no yes")}${variables}</Variables>
<Potentials>${createTableXml("A", "0.2 0.5 0.3")}${createPotentialXml("Uniform", "B")}${potentials}</Potentials>
</ProbNet>${after}</ProbModelXML>
`;

export const TREE_PGMX = createPgmx(
  createVariableXml("C", "chance", "no yes"),
  createTreeXml(
    "C B A",
    "A",
    createBranchXml("a", "<Reference>same</Reference>"),
    createBranchXml("b", createPotentialXml("Delta", "C", "<State>yes</State>")),
    createBranchXml("c", `<Label>same</Label>${createTableXml("C B", "0.9 0.1 0.4 0.6")}`),
  ),
);
