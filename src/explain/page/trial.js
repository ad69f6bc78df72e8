// Try it yourself: the reader switches operators, and unit propagation does the rest.
import { formatCount, getElement, getInput, makeButton, makeElement } from "./dom.js";
import { formatLiteral, getClause, getRow } from "./formula.js";
import { makeConstraintButton } from "./inspector.js";

/** Of the causes of a conflict, and of the choices, only this many are listed. */
const maxListLength = 12;

export class Trial {
  /**
   * @param {() => void} onChange
   * @param {import("./inspector.js").Highlight} highlight
   */
  constructor(onChange, highlight) {
    this.highlight = highlight;
    this.onChange = onChange;
    /** @type {Map<number, boolean>} */
    this.choices = new Map();
    /** @type {import("./formula.js").Propagation} */
    this.result = { values: new Map(), reasons: new Map(), falsified: null };
    /** @type {number[]} The operators' variables at this horizon. */
    this.operators = [];
    getElement("require-goal").addEventListener("change", onChange);
    getElement("reset").addEventListener("click", () => {
      this.choices.clear();
      onChange();
    });
    getElement("rest-off").addEventListener("click", () => {
      for (const variable of this.operators) this.choices.set(variable, this.choices.get(variable) ?? false);
      onChange();
    });
  }

  /** Keeps the choices that this grid still has a cell for. @param {number[]} variables */
  load(variables) {
    this.operators = variables.filter((variable) => getRow(variable).kind === "operator");
    const kept = new Set(this.operators);
    this.choices = new Map([...this.choices].filter(([variable]) => kept.has(variable)));
  }

  /** On, then off, then open again. @param {number} variable */
  toggle(variable) {
    if (getRow(variable).kind !== "operator") return;
    if (this.choices.get(variable) === false) this.choices.delete(variable);
    else this.choices.set(variable, !this.choices.has(variable));
  }

  /**
   * @param {import("./formula.js").Formula} formula
   * @param {number | null} selected
   */
  update(formula, selected) {
    this.result = formula.propagate(this.choices, getInput("require-goal").checked);
    const { falsified, reasons } = this.result;
    const summary = `No constraint is broken. Unit propagation forces ${formatCount(reasons.size, "cell")}.`;
    getElement("outcome").replaceChildren(
      ...this.makeChoiceList(),
      ...(falsified ? this.describeConflict(falsified) : [makeElement("p", "consistent", summary)]),
      ...(!falsified && selected !== null ? this.describeReason(selected) : []),
    );
  }

  makeChoiceList() {
    if (this.choices.size === 0) {
      return [
        makeElement(
          "p",
          "quiet",
          "Choose an operator’s cell to switch it on, again for off, and again to leave it open.",
        ),
      ];
    }
    const sorted = [...this.choices].sort(([, a], [, b]) => Number(b) - Number(a));
    const chips = sorted.slice(0, maxListLength).map(([variable, value]) => {
      const removeChoice = () => {
        this.choices.delete(variable);
        this.onChange();
        getElement("reset").focus();
      };
      return makeButton("chip choice", removeChoice, `${formatLiteral(value ? variable : -variable)} ×`);
    });
    const rest = sorted.length > maxListLength ? `and ${sorted.length - maxListLength} more` : "";
    return [makeElement("p", "changes", ...chips, rest)];
  }

  /** @param {number} variable */
  describeReason(variable) {
    const reason = this.result.reasons.get(variable);
    if (!reason) return [];
    const text = formatLiteral(this.result.values.get(variable) ? variable : -variable);
    return [
      makeElement("p", "quiet", makeElement("span", "code", text), ` is forced by ${reason.family}:`),
      makeConstraintButton(reason, this.highlight),
    ];
  }

  /** The falsified constraint, and then the reasons of its literals, the nearest causes first. @param {import("./formula.js").Constraint} falsified */
  describeConflict(falsified) {
    const involved = new Set(getClause(falsified).map(Math.abs));
    const forced = [];
    for (const variable of involved) {
      const reason = this.result.reasons.get(variable);
      if (!reason) continue;
      forced.push(variable);
      for (const literal of getClause(reason)) involved.add(Math.abs(literal));
    }
    return [
      makeElement("p", "failure", `This ${falsified.family} constraint breaks:`),
      makeConstraintButton(falsified, this.highlight),
      ...forced.slice(0, maxListLength).flatMap((variable) => this.describeReason(variable)),
      forced.length > maxListLength ? `and ${forced.length - maxListLength} more causes` : "",
    ];
  }
}
