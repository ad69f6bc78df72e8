// Lists of constraints. Choosing one highlights its cells.
import { data } from "./data.js";
import { formatCount, getElement, makeButton, makeElement, makeSwatch } from "./dom.js";
import { formatLiteral, getRow } from "./formula.js";

/** @typedef {import("./formula.js").Constraint} Constraint */
/** @typedef {(constraint: Constraint) => void} Highlight */

/** A longer list of one family opens on request. */
const maxInitialCount = 8;

/**
 * @param {number[]} literals
 * @param {string} separator
 */
function joinLiterals(literals, separator) {
  return literals.flatMap((literal, index) => [
    index > 0 ? separator : "",
    makeElement("span", "term", formatLiteral(literal)),
  ]);
}

/**
 * @param {Constraint} constraint
 * @param {Highlight} highlight
 */
export function makeConstraintButton(constraint, highlight) {
  const premises = joinLiterals(constraint.premises, " ∧ ");
  const conclusions = joinLiterals(constraint.conclusions, " ∨ ");
  const parts =
    conclusions.length === 0
      ? ["not (", ...premises, ")"]
      : [...premises, premises.length > 0 ? " → " : "", ...conclusions];
  const choose = () => {
    document.querySelector('.constraint[aria-pressed="true"]')?.setAttribute("aria-pressed", "false");
    button.setAttribute("aria-pressed", "true");
    highlight(constraint);
  };
  const button = makeButton(`constraint ${constraint.family}`, choose, ...parts);
  button.setAttribute("aria-pressed", "false");
  return button;
}

/**
 * @param {string} family
 * @param {Constraint[]} constraints
 * @param {Highlight} highlight
 */
function makeFamilyList(family, constraints, highlight) {
  const makeButtons = (/** @type {Constraint[]} */ subset) =>
    subset.map((constraint) => makeConstraintButton(constraint, highlight));
  const list = makeElement(
    "div",
    "family",
    makeElement("h4", "", makeSwatch(family), `${family} (${constraints.length})`),
    makeElement("p", "quiet", data.familyDescriptions[family]),
    ...makeButtons(constraints.slice(0, maxInitialCount)),
  );
  const showRest = () => {
    const rest = makeButtons(constraints.slice(maxInitialCount));
    more.replaceWith(...rest);
    rest[0].focus();
  };
  const more = makeButton("more", showRest, `Show ${constraints.length - maxInitialCount} more`);
  if (constraints.length > maxInitialCount) list.append(more);
  return list;
}

/**
 * @param {import("./formula.js").Formula} formula
 * @param {number | null} variable
 * @param {Highlight} highlight
 */
export function showConstraints(formula, variable, highlight) {
  if (variable === null) {
    const hint = "Each cell is one boolean variable. Choose a cell to see the constraints that mention it.";
    getElement("inspector").replaceChildren(
      makeElement("h3", "", "Constraints"),
      makeElement("p", "quiet", hint),
    );
    return;
  }
  const mentioned = formula.getConstraints(variable);
  const lists = Object.keys(data.familyDescriptions).flatMap((family) => {
    const constraints = mentioned.filter((constraint) => constraint.family === family);
    return constraints.length > 0 ? [makeFamilyList(family, constraints, highlight)] : [];
  });
  const summary = `${getRow(variable).meaning} In ${formatCount(mentioned.length, "constraint")}; choose one to highlight its cells.`;
  getElement("inspector").replaceChildren(
    makeElement("h3", "code", formatLiteral(variable)),
    makeElement("p", "quiet", summary),
    ...lists,
  );
}
