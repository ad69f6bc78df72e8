// Steps through a plan, valid or spurious.
import { getElement, makeButton, makeElement } from "./dom.js";
import { decodeConstraint } from "./formula.js";
import { makeConstraintButton } from "./inspector.js";

/** Long enough to read a step aloud, in milliseconds. */
const stepInterval = 1800;

/**
 * @param {string} className
 * @param {string} label
 * @param {string[]} names
 */
function makeChangeList(className, label, names) {
  const chips = names.map((name) => makeElement("span", `chip ${className}`, name));
  return names.length === 0
    ? []
    : [makeElement("p", "changes", makeElement("span", "quiet", label), ...chips)];
}

export class Player {
  /**
   * @param {() => void} onMove
   * @param {import("./inspector.js").Highlight} highlight
   */
  constructor(onMove, highlight) {
    this.onMove = onMove;
    this.highlight = highlight;
    /** @type {import("./data.js").Verdict | null} */
    this.verdict = null;
    /** @type {number | null} None while the whole plan is shown. */
    this.step = null;
    this.stepCount = 0;
    this.timer = 0;
    getElement("back").addEventListener("click", () => this.moveBy(-1));
    getElement("forward").addEventListener("click", () => this.moveBy(1));
    getElement("play").addEventListener("click", () => (this.timer ? this.pause() : this.play()));
  }

  /**
   * @param {import("./data.js").Verdict} verdict
   * @param {number} horizon
   */
  load(verdict, horizon) {
    this.pause();
    this.verdict = verdict;
    this.step = null;
    this.stepCount = verdict.steps ? Math.min(horizon, (verdict.failedStep ?? horizon) + 1) : 0;
    for (const id of ["back", "play", "forward"])
      getElement(id).toggleAttribute("disabled", this.stepCount === 0);
    this.draw();
  }

  /** The whole plan comes before the first step and after the last. @param {number} step */
  showStep(step) {
    this.step = step >= 0 && step < this.stepCount ? step : null;
    this.draw();
    this.onMove();
  }

  /** @param {number} direction */
  moveBy(direction) {
    this.pause();
    this.showStep((this.step ?? (direction > 0 ? -1 : this.stepCount)) + direction);
  }

  play() {
    this.moveBy(1);
    getElement("play").textContent = "Pause";
    this.timer = window.setInterval(() => {
      this.showStep((this.step ?? -1) + 1);
      if (this.step === null) this.pause();
    }, stepInterval);
  }

  pause() {
    window.clearInterval(this.timer);
    this.timer = 0;
    getElement("play").textContent = "Play";
  }

  draw() {
    if (!this.verdict) return;
    const planTitle = this.verdict.kind === "spurious" ? "The spurious plan" : "The plan";
    getElement("moment").textContent = this.step === null ? planTitle : `Step ${this.step}`;
    const scene =
      this.step === null ? this.makeOverview(this.verdict) : this.makeStepDetails(this.verdict, this.step);
    getElement("scene").replaceChildren(...scene);
  }

  /** @param {import("./data.js").Verdict} verdict */
  makeOverview({ steps, failedStep, violated = [] }) {
    if (!steps) return [makeElement("p", "quiet", "There is none to play at this horizon. Move the slider.")];
    const lines = steps.map(({ step, actions }) => {
      const jump = () => {
        this.pause();
        this.showStep(step);
        getElement("forward").focus();
      };
      const names = makeElement(
        "span",
        "code",
        ...actions.map(({ name }) => makeElement("span", "term", name)),
      );
      const line = makeButton(
        step === failedStep ? "line breaks" : "line",
        jump,
        makeElement("b", "", `${step}`),
        names,
      );
      line.disabled = step >= this.stepCount;
      return line;
    });
    const missing = violated.map(({ family, numbers }) =>
      makeConstraintButton(decodeConstraint(family, numbers, 0), this.highlight),
    );
    return [
      ...(lines.length > 0 ? lines : [makeElement("p", "", "No operator runs.")]),
      ...(missing.length > 0
        ? [makeElement("h4", "", "Missing constraints that would rule it out"), ...missing]
        : []),
    ];
  }

  /**
   * @param {import("./data.js").Verdict} verdict
   * @param {number} step
   */
  makeStepDetails(verdict, step) {
    const current = verdict.steps?.find((planStep) => planStep.step === step);
    if (!current) return [makeElement("p", "quiet", "Nothing runs in this step.")];
    return [
      ...current.actions.flatMap(({ name, causalLinks }) => [
        makeElement("p", "action code", name),
        makeElement("ul", "serves", ...causalLinks.map((text) => makeElement("li", "", text))),
      ]),
      ...makeChangeList("gain", "Turns true", current.added),
      ...makeChangeList("loss", "Turns false", current.deleted),
      ...(step === verdict.failedStep ? [makeElement("p", "failure", verdict.reason)] : []),
    ];
  }
}
