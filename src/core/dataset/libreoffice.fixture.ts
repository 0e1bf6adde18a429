/** Tab-separated text that LibreOffice Calc exported from the same three sheets in two locales, with cells as shown. */
export const LIBREOFFICE_TEXTS = {
  "en-US": {
    table:
      "Table 2\t\t\t\t\nB?\tA?\tC\t\tSum\n\t\tFALSE\tTRUE\t\nTRUE\tTRUE\t87.5%\t12.5%\t100.0%\nTRUE\tFALSE\t70.0%\t30.0%\t100.0%\nFALSE\tTRUE\t80.0%\t20.0%\t100.0%\nFALSE\tFALSE\t60.0%\t40.0%\t100.0%\nSource: survey\t\t\t\t\n",
    utilities: "2,500 €\n900\n1,200.50\n",
    cases:
      "Pond survey\t\t\t\nSite\tWet\tWater\t\n\t\tNitrate (mg/l)\tCover\nA\tTRUE\t7.5\t45.0%\nB\tFALSE\t1,200.50\t80.0%\nTotal\t\t1,208.00\t\n",
  },
  "de-DE": {
    table:
      "Table 2\t\t\t\t\nB?\tA?\tC\t\tSum\n\t\tFALSCH\tWAHR\t\nWAHR\tWAHR\t87,5%\t12,5%\t100,0%\nWAHR\tFALSCH\t70,0%\t30,0%\t100,0%\nFALSCH\tWAHR\t80,0%\t20,0%\t100,0%\nFALSCH\tFALSCH\t60,0%\t40,0%\t100,0%\nSource: survey\t\t\t\t\n",
    utilities: "2.500 €\n900\n1.200,50\n",
    cases:
      "Pond survey\t\t\t\nSite\tWet\tWater\t\n\t\tNitrate (mg/l)\tCover\nA\tWAHR\t7,5\t45,0%\nB\tFALSCH\t1.200,50\t80,0%\nTotal\t\t1.208,00\t\n",
  },
};
