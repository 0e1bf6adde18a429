const STATES = 'states = ("yes" "no");';

export const PLANT_CLASS = `class Plant {
  inputs = (Water); outputs = (Grows);
  node Water { ${STATES} position = (0 0); }
  node Grows { ${STATES} label = "Growth"; position = (0 100); }
  potential (Water) { data = (0.5 0.5); }
  potential (Grows | Water) { data = ((0.9 0.1) (0.25 0.75)); }
}
`;

export const FIELD_CLASS = `class Field {
  inputs = (Rain); outputs = (Yield);
  node Rain { ${STATES} position = (0 0); }
  node Wet { ${STATES} position = (0 100); }
  instance crop : Plant (Water = Wet; Yield = Grows) { position = (0 200); }
  potential (Rain) { data = (0.6 0.4); }
  potential (Wet | Rain) { data = ((0.8 0.2) (0.1 0.9)); }
}
`;

/** The input of `south` is unbound, so it keeps its class's table. */
export const FARM_CLASS = `class Farm {
  node Weather { ${STATES} position = (0 0); }
  node Profit { ${STATES} position = (100 200); }
  instance north : Field (Rain = Weather; NorthYield = Yield) { label = "North field"; position = (0 100); }
  instance south : Field (; SouthYield = Yield) { position = (200 100); }
  potential (Weather) { data = (0.3 0.7); }
  potential (Profit | NorthYield SouthYield) { data = (0.95 0.05 0.7 0.3 0.4 0.6 0.02 0.98); }
}
`;

const FLAT_NAMES = "Weather Profit north_Wet north_crop_Grows south_Rain south_Wet south_crop_Grows".split(" ");

/** `FARM_CLASS` without instances. */
export const FLAT_FARM_NET = `net {}
${FLAT_NAMES.map((name) => `node ${name} { ${STATES} }`).join("\n")}
potential (Weather) { data = (0.3 0.7); }
potential (north_Wet | Weather) { data = (0.8 0.2 0.1 0.9); }
potential (north_crop_Grows | north_Wet) { data = (0.9 0.1 0.25 0.75); }
potential (south_Rain) { data = (0.6 0.4); }
potential (south_Wet | south_Rain) { data = (0.8 0.2 0.1 0.9); }
potential (south_crop_Grows | south_Wet) { data = (0.9 0.1 0.25 0.75); }
potential (Profit | north_crop_Grows south_crop_Grows) { data = (0.95 0.05 0.7 0.3 0.4 0.6 0.02 0.98); }
`;
