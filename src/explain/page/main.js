// Connects the controls to the views.
import { showChart } from "./chart.js";
import { Controls, countConstraints } from "./controls.js";
import { data } from "./data.js";
import { getElement, getInput, makeElement, moveFocus } from "./dom.js";
import { Formula, getClause, getTime, rows } from "./formula.js";
import { showGraph } from "./graph.js";
import { Grid } from "./grid.js";
import { showConstraints } from "./inspector.js";
import { Player } from "./player.js";
import { Trial } from "./trial.js";

// Past these, a browser would take seconds for each move of the slider.
const maxCellCount = 12000;
const maxConstraintCount = 250000;

/** More rows than these do not fit on a screen, so the page opens with those in use. */
const maxVisibleRowCount = 24;

const tabs = /** @type {const} */ (["plan", "trial", "graph", "chart"]);

/** For each kind of grid, the classes of its cells and what they mean. */
const legends = {
  plan: { on: "true", off: "false" },
  spurious: {
    on: "true in the model",
    "on divergent": "claimed, but false",
    "off divergent": "denied, but true",
  },
  none: { on: "true by unit propagation", off: "false by it", open: "open", conflict: "conflicting goals" },
  unknown: { on: "true by unit propagation", off: "false by it", open: "open" },
  trial: {
    "on chosen": "your choice",
    on: "forced true",
    off: "forced false",
    open: "open",
    conflict: "conflict",
  },
};

class Page {
  constructor() {
    /** @type {(typeof tabs)[number]} */
    this.tab = "plan";
    /** @type {Formula | null} None if there is no grid. */
    this.formula = null;
    /** @type {number | null} */
    this.selected = null;
    /** @type {Set<number>} */
    this.highlighted = new Set();
    /** @param {import("./formula.js").Constraint} constraint */
    this.highlight = (constraint) => {
      this.highlighted = new Set(getClause(constraint).map(Math.abs));
      this.paint();
      for (const variable of this.highlighted) this.grid.reveal(variable);
    };
    this.controls = new Controls(() => this.load());
    this.grid = new Grid((variable) => this.select(variable));
    this.player = new Player(() => this.scrollToStep(), this.highlight);
    this.trial = new Trial(() => this.refresh(), this.highlight);
    const buttons = tabs.map((tab) => getElement(`tab-${tab}`));
    for (const [index, button] of buttons.entries()) {
      for (const type of ["click", "focus"]) button.addEventListener(type, () => this.open(tabs[index]));
    }
    getElement("tabs").addEventListener("keydown", (event) => moveFocus(event, [buttons], "rows"));
    getInput("used-rows").checked = rows.length > maxVisibleRowCount;
    getElement("used-rows").addEventListener("change", () => this.paint());
    this.load();
  }

  load() {
    const { variant, horizon, verdict } = this.controls;
    this.controls.draw();
    this.player.load(verdict, horizon);
    const constraints = [...countConstraints(variant, horizon).values()].reduce(
      (sum, count) => sum + count,
      0,
    );
    const fits = rows.length * horizon <= maxCellCount && constraints <= maxConstraintCount;
    this.formula = data.rows && fits ? new Formula(variant, horizon) : null;
    if (this.formula) this.grid.build(horizon);
    else if (data.rows)
      this.grid.showMessage("The grid is too large at this horizon. Move the slider to the left.");
    else
      this.grid.showMessage(
        "This task is too large for a grid. “Formula size” sums it up by family; in a terminal, “plansat explain” with --family, --step or --name lists any part of it.",
      );
    this.trial.load([...this.grid.cells.keys()]);
    if (!this.grid.cells.has(this.selected ?? 0)) this.selected = null;
    this.open(this.tab);
  }

  /** @param {(typeof tabs)[number]} tab */
  open(tab) {
    this.tab = tab;
    this.player.pause();
    for (const name of tabs) {
      getElement(`tab-${name}`).setAttribute("aria-selected", `${name === tab}`);
      getElement(`tab-${name}`).tabIndex = name === tab ? 0 : -1;
    }
    const showsGrid = tab === "plan" || tab === "trial";
    getElement("board").hidden = !showsGrid;
    getElement("switches").hidden = !showsGrid;
    getElement("player").hidden = tab !== "plan";
    getElement("trial").hidden = tab !== "trial" || !this.formula;
    getElement("inspector").hidden = !this.formula;
    getElement("rows-choice").hidden = !this.formula;
    getElement("graph-view").hidden = tab !== "graph";
    getElement("chart").hidden = tab !== "chart";
    if (tab === "graph") showGraph();
    if (tab === "chart") showChart(this.controls.horizon);
    if (showsGrid) this.refresh();
  }

  /** @param {number} variable */
  select(variable) {
    this.selected = variable;
    if (this.tab === "trial") this.trial.toggle(variable);
    this.refresh();
  }

  refresh() {
    this.highlighted.clear();
    const legend = this.formula ? legends[this.tab === "trial" ? "trial" : this.controls.verdict.kind] : {};
    const keys = Object.entries(legend).map(([classes, text]) =>
      makeElement("span", "", makeElement("span", `key ${classes}`), text),
    );
    getElement("legend").replaceChildren(
      ...keys,
      this.formula ? makeElement("span", "", makeElement("span", "star", "★"), "goal") : "",
    );
    if (!this.formula) return;
    if (this.tab === "trial") this.trial.update(this.formula, this.selected);
    showConstraints(this.formula, this.selected, this.highlight);
    this.paint();
  }

  /** Keeps the player's step in view. */
  scrollToStep() {
    this.paint();
    getElement("grid")
      .querySelector(".operator .changed")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
    // What the step changes matters most, if both do not fit.
    getElement("grid")
      .querySelector(".fact .changed")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  paint() {
    if (!this.formula) return;
    const getClasses = this.tab === "trial" ? this.getTrialClasses() : this.getVerdictClasses(this.formula);
    this.grid.paint((variable) => ({
      ...getClasses(variable),
      selected: variable === this.selected,
      highlighted: this.highlighted.has(variable),
    }));
    const hasModel = this.tab === "plan" && this.controls.verdict.trueVariables !== undefined;
    getElement("rows-choice").hidden = !hasModel;
    this.grid.showRows(hasModel && getInput("used-rows").checked);
    this.grid.markStep(this.tab === "plan" ? this.player.step : null);
  }

  getTrialClasses() {
    const { values, falsified } = this.trial.result;
    const conflict = new Set(falsified ? getClause(falsified).map(Math.abs) : []);
    return (/** @type {number} */ variable) => ({
      on: values.get(variable) === true,
      off: values.get(variable) === false,
      chosen: this.trial.choices.has(variable),
      conflict: conflict.has(variable),
    });
  }

  /** @param {Formula} formula */
  getVerdictClasses(formula) {
    const { verdict } = this.controls;
    if (!verdict.trueVariables) {
      const { values } = formula.propagate(new Map(), false);
      return (/** @type {number} */ variable) => ({
        on: values.get(variable) === true,
        off: values.get(variable) === false,
        conflict: verdict.core?.includes(variable),
      });
    }
    const on = new Set(verdict.trueVariables);
    const divergent = new Set(verdict.divergent);
    const { step } = this.player;
    return (/** @type {number} */ variable) => {
      const { inState, kind } = rows[(variable - 1) % rows.length];
      const producerStep = getTime(variable) - (inState ? 1 : 0);
      const differs =
        kind === "fact" ? on.has(variable) !== on.has(variable - rows.length) : on.has(variable);
      return {
        on: on.has(variable),
        off: !on.has(variable),
        divergent: divergent.has(variable),
        future: step !== null && producerStep > step,
        changed: producerStep === step && differs,
      };
    };
  }
}

new Page();
