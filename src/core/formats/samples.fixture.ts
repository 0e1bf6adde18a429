/** Uneven state counts, so that any error in parent or table order shows. */
export const GARDEN_BIF = `// A garden
network Garden {
}
variable Season {
  type discrete [ 3 ] { spring, summer, autumn };
  property position = (40, -20.5);
}
variable Rain {
  type discrete [ 2 ] { yes, no };
}
variable Grass {
  type discrete [ 2 ] { wet, dry };
}
probability ( Season ) {
  table 0.2, 0.5, 0.3;
}
probability ( Rain | Season ) {
  (spring) 0.6, 0.4;
  (summer) 0.1, 0.9;
  (autumn) 0.7, 0.3;
}
probability ( Grass | Season, Rain ) {
  (spring, yes) 0.9, 0.1;
  (summer, yes) 0.7, 0.3;
  (autumn, yes) 0.95, 0.05;
  (spring, no) 0.2, 0.8;
  (summer, no) 0, 1;
  (autumn, no) 0.4, 0.6;
}
`;

export const GRASS_CELLS = [0.9, 0.1, 0.2, 0.8, 0.7, 0.3, 0, 1, 0.95, 0.05, 0.4, 0.6];

/** Uses every field of the native file, laid out as the writer does. */
export const PICNIC_NATIVE = `{
  "format": "bayesboard",
  "version": 1,
  "title": "Picnic",
  "description": "Say \\"when\\"\\nand go",
  "decisionMemory": "limited",
  "nodes": [
    {
      "name": "Forecast",
      "kind": "chance",
      "states": ["fine", "mixed", "poor"],
      "parents": ["Weather"],
      "table": [
        [0.7, 0.2, 0.1],
        [null, 0.333, null]
      ],
      "remainders": [2]
    },
    {
      "name": "Weather",
      "title": "Météo",
      "description": "At noon",
      "kind": "chance",
      "states": ["dry", "rain"],
      "parents": [],
      "table": [["7/10", "3/10"]],
      "remainders": [1],
      "position": { "x": -10, "y": 2.5 },
      "color": "teal",
      "display": "collapsed"
    },
    {
      "name": "Umbrella",
      "kind": "decision",
      "states": ["take", "leave"],
      "parents": ["Forecast"]
    },
    {
      "name": "Comfort",
      "kind": "utility",
      "parents": ["Weather", "Umbrella"],
      "table": [
        20,
        100,
        -70,
        null
      ]
    }
  ],
  "findings": {
    "evidence": { "Weather": "dry" },
    "ruledOut": { "Forecast": ["poor"] },
    "likelihood": { "Forecast": [1, 2, 3] },
    "fixed": { "Weather": [0.25, 0.75] },
    "do": { "Umbrella": "take" }
  },
  "notes": [
    { "text": "Check the tide", "position": { "x": 1, "y": 2 }, "size": { "width": 180, "height": 90 } }
  ]
}
`;

export const getCells = (network, name) => network.nodes.find((node) => node.name === name).definition.cells;

/** The ways to define a node other than by a plain table, laid out as the writer does. */
export const FEVER_NATIVE = `{
  "format": "bayesboard",
  "version": 1,
  "nodes": [
    {
      "name": "Flu",
      "kind": "chance",
      "states": ["no", "yes"],
      "values": [0, null],
      "parents": [],
      "deterministic": true,
      "table": [[0, 1]]
    },
    {
      "name": "Fever",
      "source": "A guess",
      "kind": "chance",
      "states": ["high", "mild", "none"],
      "ranges": [[39, null], [37.5, 39], [null, 37.5]],
      "unit": "°C",
      "parents": ["Flu"],
      "noisyMax": {
        "ranking": ["none", "mild", "high"],
        "effects": [
          [[0, 0, 1], [0.5, "1/4", 0.25]]
        ],
        "leak": [0, 0.2, 0.8]
      },
      "remainders": [8]
    },
    {
      "name": "Comfort",
      "kind": "utility",
      "parents": ["Fever"],
      "table": [
        -10,
        -2,
        0
      ]
    },
    {
      "name": "Total",
      "kind": "utility",
      "parents": ["Comfort"],
      "weights": [3]
    }
  ]
}
`;

/** The garden with a decision, as the Netica writer gives it. */
export const GARDEN_DNE = `// ~->[DNET-1]->~

bnet Garden {
title = "Garden";

visual V1 {
	defdispform = BELIEFBARS;
	nodelabeling = TITLE;
	resolution = 72;
	NodeSet green {Color = 0xb9f0b9;};
	};

node Season {
	kind = NATURE;
	discrete = FALSE;
	states = (spring, ete, autumn);
	statetitles = ("spring", "\\E9t\\E9", "autumn");
	levels = (3, 6, 9, INFINITY);
	units = "month";
	parents = ();
	chance = CHANCE;
	probs =
		(0.2, 0.5, 0.3);
	title = "Time of year";
	comment = "Say \\"when\\"\\nand go";
	evidence = ete;
	value = 7.5;
	visual V1 {center = (120, 60);};
	};

node Water {
	kind = DECISION;
	discrete = TRUE;
	states = (yes, no);
	parents = (Season);
	};

node Grass {
	kind = NATURE;
	discrete = TRUE;
	states = (wet, dry);
	parents = (Season, Water);
	chance = CHANCE;
	probs =
		(((0.9, 0.1),
		  (0.2, 0.8)),
		 ((0.7, 0.3),
		  (0, 1)),
		 ((0.95, 0.05),
		  (0.4, 0.6)));
	};

node Mud {
	kind = NATURE;
	discrete = TRUE;
	states = (none, some);
	levels = (0, 2.5);
	parents = (Grass);
	chance = DETERMIN;
	functable =
		(some,
		 none);
	evidence = some;
	};

node Joy {
	kind = UTILITY;
	discrete = FALSE;
	parents = (Grass);
	chance = DETERMIN;
	functable =
		(10,
		 -2.5);
	};

node NOTE1 {
	kind = CONSTANT;
	discrete = FALSE;
	parents = ();
	title = "Mow weekly";
	visual V1 {center = (400, 200);};
	};

NodeSet green {Nodes = (Grass);};
};
`;

/** The garden with a decision, as the Hugin writer gives it. */
export const GARDEN_NET = `net
{
  node_size = (120 40);
  name = "Garden";
}

node Season
{
  label = "Time of year";
  position = (40 200);
  states = ("spring" "été" "100% autumn");
  subtype = interval;
  state_values = (-infinity 6 9 12);
  HR_Desc = "One\\nof three";
}

decision Water
{
  label = "Water";
  position = (300 20);
  states = ("yes" "no");
}

node Grass
{
  label = "Grass";
  states = ("wet" "dry");
}

utility Joy
{
  label = "Joy";
}

potential (Season)
{
  data = (0.2 0.5 0.3);
}

potential (Water | Season)
{
}

potential (Grass | Season Water)
{
  data = (((0.9 0.1)
           (0.2 0.8))
          ((0.7 0.3)
           (0 1))
          ((0.95 0.05)
           (0.4 0.6)));
}

potential (Joy | Grass)
{
  data = (10
          -2.5);
}
`;

/** The garden, as the UAI writer gives it. */
export const GARDEN_UAI = `BAYES
3
3 2 2
3
1 0
2 0 1
3 0 1 2

3
0.2 0.5 0.3

6
0.6 0.4
0.1 0.9
0.7 0.3

12
0.9 0.1
0.2 0.8
0.7 0.3
0 1
0.95 0.05
0.4 0.6
`;
