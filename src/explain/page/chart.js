// The size of the formula, by encoding and by family.
import { data } from "./data.js";
import { formatNumber, getElement, makeElement, makeSwatch } from "./dom.js";

/** @typedef {import("./data.js").Statistics} Statistics */

/**
 * @param {Statistics} statistics
 * @param {string} description
 * @param {number} maxClauseCount
 */
function makeStackedBar(statistics, description, maxClauseCount) {
  const parts = Object.entries(statistics.families).map(([family, count]) => {
    const part = makeElement("span", `part ${family}`);
    part.style.width = `${(88 * count) / maxClauseCount}%`;
    part.title = `${family}: ${formatNumber(count)}`;
    return part;
  });
  const label = makeElement(
    "div",
    statistics.encoding === data.encoding ? "label own" : "label",
    makeElement("b", "", statistics.encoding),
    makeElement("span", "quiet", description),
  );
  return [
    label,
    makeElement("div", "stack", ...parts, makeElement("b", "", formatNumber(statistics.clauses))),
  ];
}

/** @param {Statistics[]} allStatistics */
function makeSizeTable(allStatistics) {
  /** @param {import("./dom.js").Child[]} title @param {(statistics: Statistics) => number | undefined} getCount */
  const makeRow = (title, getCount) => {
    const cells = allStatistics
      .map(getCount)
      .map((count) => makeElement("td", "", count === undefined ? "–" : formatNumber(count)));
    return makeElement("tr", "", makeElement("th", "", ...title), ...cells);
  };
  const families = Object.keys(data.familyDescriptions).filter((family) =>
    allStatistics.some((statistics) => family in statistics.families),
  );
  return makeElement(
    "table",
    "sizes",
    makeElement(
      "tr",
      "",
      makeElement("td"),
      ...allStatistics.map((statistics) => makeElement("th", "", statistics.encoding)),
    ),
    ...families.map((family) =>
      makeRow([makeSwatch(family), family], (statistics) => statistics.families[family]),
    ),
    makeRow(["constraints"], (statistics) => statistics.clauses),
    makeRow(["variables"], (statistics) => statistics.variables),
  );
}

/** @param {number} horizon */
export function showChart(horizon) {
  const allStatistics = data.sizes.map((size) => size.horizons[horizon]);
  const maxClauseCount = Math.max(1, ...allStatistics.map((statistics) => statistics.clauses));
  getElement("chart").replaceChildren(
    makeElement("h3", "", `Constraints at horizon ${horizon}`),
    makeElement(
      "div",
      "bars",
      ...allStatistics.flatMap((statistics, index) =>
        makeStackedBar(statistics, data.sizes[index].description, maxClauseCount),
      ),
    ),
    makeSizeTable(allStatistics),
  );
}
