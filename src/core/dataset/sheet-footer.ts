const TOTAL =
  /^((grand |sub-?|column |overall )?totals?|sums?|averages?|avg|means?|(zwischen|gesamt)?summe|(ins)?gesamt(ergebnis)?|mittelwert|durchschnitt|moyenne|somme|totale|totaal)\.?( ?\(.*\)| (of|for) .*| cases| result)? ?:?$/i;
const STATISTIC =
  /^(min(imum)?|max(imum)?|median|count|anzahl|sd|std\.? ?dev|standard deviation|variance|overall|all (cases|sites|samples|rows|groups)|n ?= ?\d+)\.? ?:?$/i;
const NOTE =
  /^((foot)?notes?|(data )?sources?|n\.?b\.?|key|legend|remarks?|quellen?|anmerkung(en)?|hinweis)( \d+)? ?:|^(\*+|[†‡©¹²³]) ?\p{L}|^(#|\/\/) |^([`=_~-]{3,}|end of (file|data|report))$|^(prepared|compiled|generated|exported) (by|on)\b/iu;

/** Classifies a row of a table or a case file by its first non-empty cell. Returns undefined for ordinary data. */
export function classifyRowLabel(label: string): "total" | "statistic" | "note" | undefined {
  if (TOTAL.test(label)) return "total";
  if (NOTE.test(label)) return "note";
  return STATISTIC.test(label) ? "statistic" : undefined;
}
