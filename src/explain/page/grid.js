// The variables by time. A step's cell lies between those of the two states that it joins.
import { getElement, keepTabStop, makeElement, moveFocus } from "./dom.js";
import { formatLiteral, rows } from "./formula.js";

/** What a cell's classes mean, for screen readers. */
const ariaLabels = {
  on: "true",
  off: "false",
  divergent: "differs from the execution",
  chosen: "your choice",
  conflict: "conflicts",
};

export class Grid {
  /** @param {(variable: number) => void} onChoose */
  constructor(onChoose) {
    this.host = getElement("grid");
    /** @type {Map<number, HTMLElement>} */
    this.cells = new Map();
    /** @type {HTMLElement[][]} */
    this.lines = [];
    /** @type {HTMLElement[]} In the order of time: state 0, step 0, state 1, ... */
    this.heads = [];
    keepTabStop(this.host);
    this.host.addEventListener("keydown", (event) => moveFocus(event, this.getVisibleRows(), "rows"));
    this.host.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.variable) onChoose(Number(target.dataset.variable));
    });
  }

  getVisibleRows() {
    return this.lines.filter((cells) => !cells[0].parentElement?.hidden);
  }

  /** Can hide the rows in which nothing is true or marked. @param {boolean} usedOnly */
  showRows(usedOnly) {
    let lines = this.host.querySelectorAll(".heads").length;
    for (const line of this.host.querySelectorAll("tr:not(.heads)")) {
      const used = !usedOnly || line.querySelector(".on, .divergent, .goal-fact") !== null;
      line.toggleAttribute("hidden", !used && !line.querySelector(".highlighted, .selected"));
      if (used) lines++;
    }
    this.host.style.setProperty("--lines", `${lines}`);
    if (this.host.querySelector('tr:not([hidden]) [tabindex="0"]')) return;
    this.host.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    this.getVisibleRows()[0]?.[0].setAttribute("tabindex", "0");
  }

  /** @param {string} message */
  showMessage(message) {
    this.clear();
    this.host.replaceChildren(makeElement("p", "empty", message));
  }

  clear() {
    this.cells.clear();
    this.lines = [];
    this.heads = [];
  }

  /** @param {number} horizon */
  build(horizon) {
    this.clear();
    const dense = horizon > 8;
    const table = makeElement("table", dense ? "grid dense" : "grid");
    table.setAttribute("role", "grid");
    table.setAttribute("aria-label", "Variables by time");
    const columns = Array.from({ length: 2 * horizon + 2 }, () => makeElement("col", "half"));
    table.append(makeElement("colgroup", "", makeElement("col"), ...columns));
    this.addGroup(table, "Propositions", horizon, true, (row) => row.kind === "fact");
    this.addGroup(table, "Operators", horizon, false, (row) => row.kind === "operator");
    this.addGroup(
      table,
      "Auxiliary variables of a state",
      horizon,
      true,
      (row) => row.kind === "auxiliary" && row.inState,
    );
    this.addGroup(
      table,
      "Auxiliary variables of a step",
      horizon,
      false,
      (row) => row.kind === "auxiliary" && !row.inState,
    );

    const maxNameLength = Math.min(40, Math.max(12, ...rows.map(({ name }) => name.length)));

    table.style.setProperty("--width", `${0.62 * maxNameLength + 2 + (horizon + 1) * (dense ? 2.2 : 4.4)}`);
    this.host.replaceChildren(table);
  }

  /**
   * @param {HTMLTableElement} table
   * @param {string} title
   * @param {number} horizon
   * @param {boolean} inState
   * @param {(row: import("./data.js").Row) => boolean} isInGroup
   */
  addGroup(table, title, horizon, inState, isInGroup) {
    const times = Array.from({ length: inState ? horizon + 1 : horizon }, (_, time) => time);
    if (times.length === 0 || !rows.some(isInGroup)) return;
    const body = table.createTBody();
    /** @param {HTMLElement} head @param {HTMLTableCellElement[]} cells */
    const addRow = (head, cells) => {
      for (const cell of cells) cell.colSpan = 2;
      const inset = () => (inState ? [] : [makeElement("td", "gap")]);
      return body.appendChild(makeElement("tr", "", head, ...inset(), ...cells, ...inset()));
    };
    const heads = times.map((time) =>
      makeElement("th", "", makeElement("span", "unit", inState ? "state " : "step "), `${time}`),
    );
    addRow(makeElement("th", "", title), heads).className = "heads";
    for (const time of times) this.heads[2 * time + (inState ? 0 : 1)] ??= heads[time];
    for (const [index, row] of rows.entries()) {
      if (!isInGroup(row)) continue;
      const cells = times.map((time) => this.makeCell(index + 1 + time * rows.length));
      const head = makeElement("th", row.goal ? "name goal-fact" : "name", row.name);
      head.title = row.name;
      addRow(head, cells).className = row.kind;
      this.lines.push(cells);
    }
  }

  /** @param {number} variable */
  makeCell(variable) {
    const cell = makeElement("td");
    cell.dataset.variable = `${variable}`;
    cell.tabIndex = -1;
    cell.title = formatLiteral(variable);
    this.cells.set(variable, cell);
    return cell;
  }

  /** @param {(variable: number) => Record<string, boolean | undefined>} getClasses */
  paint(getClasses) {
    for (const [variable, cell] of this.cells) {
      const classes = getClasses(variable);
      const className = Object.keys(classes)
        .filter((name) => classes[name])
        .join(" ");
      if (cell.className === className) continue;
      cell.className = className;
      const words = Object.entries(ariaLabels).flatMap(([name, word]) => (classes[name] ? [word] : []));
      cell.setAttribute("aria-label", [cell.title, ...words].join(", "));
    }
  }

  /** Marks the heads of a step and of the state after it. @param {number | null} step */
  markStep(step) {
    this.heads.forEach((head, index) => {
      head.classList.toggle("now", step !== null && (index === 2 * step + 1 || index === 2 * step + 2));
    });
  }

  /** @param {number} variable */
  reveal(variable) {
    this.cells.get(variable)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
