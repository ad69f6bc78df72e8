// The controls above the views: the slider, the verdict, and the switches that drop a family.
import { data } from "./data.js";
import {
  formatCount,
  formatNumber,
  getElement,
  getInput,
  makeButton,
  makeElement,
  makeSwatch,
} from "./dom.js";

/** With more horizons, only some ticks are labelled. */
const maxLabelledTicks = 24;

const lastHorizon = data.variants[0].verdicts.length - 1;

/**
 * The constraints of a variant, by family.
 * @param {import("./data.js").Variant} variant
 * @param {number} horizon
 */
export function countConstraints({ start = [], goal = [], steps = [] }, horizon) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { family, constraints } of [start, goal, ...steps.slice(0, horizon)]
    .flat()
    .map((block) => data.blocks[block])) {
    counts.set(family, (counts.get(family) ?? 0) + constraints.length);
  }
  return counts;
}

export class Controls {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.variant = data.variants[data.variant];
    this.horizon = data.horizon;
    /** The horizon to restore when the complete formula is selected again. */
    this.completeHorizon = data.horizon;
    document.title = `${data.name || "Task"} · plansat explain`;
    getElement("name").textContent = data.name || "Task";
    getElement("subtitle").textContent =
      `${formatCount(data.facts, "proposition")} · ${formatCount(data.operators, "operator")} · encoding ${data.encoding}`;
    getElement("subtitle").title = data.description;
    getElement("notes").textContent = data.notes.join(" ");
    getElement("notes").hidden = data.notes.length === 0;
    const slider = getInput("horizon");
    slider.max = `${lastHorizon}`;
    slider.addEventListener("input", () => this.selectVariant(this.variant, slider.valueAsNumber));
    this.switches = data.variants.slice(1).map((variant) => this.makeSwitch(variant));
    if (this.switches.length > 0)
      getElement("switches").append(
        makeElement("span", "quiet", "Drop a family:"),
        ...this.switches.map(({ button }) => button),
      );
  }

  get verdict() {
    return this.variant.verdicts[this.horizon];
  }

  /** @param {import("./data.js").Variant} variant */
  makeSwitch(variant) {
    const count = makeElement("span", "count");
    const label = variant.asWritten
      ? [variant.drop ? `as written, no ${variant.drop}` : "as written"]
      : [makeSwatch(`${variant.drop}`), `${variant.drop}`, count];
    const button = makeButton("switch", () => this.toggleVariant(variant), ...label);
    button.dataset.drop = variant.asWritten ? "as-written" : `${variant.drop}`;
    button.title = variant.asWritten
      ? "Keep to the textbook’s families: no deletes, and only declared operator mutexes."
      : data.familyDescriptions[`${variant.drop}`];
    return { variant, button, count };
  }

  /** Goes to the first horizon with a spurious plan. @param {import("./data.js").Variant} variant */
  toggleVariant(variant) {
    if (this.variant === data.variants[0]) this.completeHorizon = this.horizon;
    if (variant === this.variant) {
      this.selectVariant(data.variants[0], this.completeHorizon);
      return;
    }
    const firstSpurious = variant.verdicts.findIndex(({ kind }) => kind === "spurious");
    this.selectVariant(variant, firstSpurious < 0 ? this.completeHorizon : firstSpurious);
  }

  /**
   * @param {import("./data.js").Variant} variant
   * @param {number} horizon
   */
  selectVariant(variant, horizon) {
    this.variant = variant;
    this.horizon = horizon;
    this.onChange();
  }

  draw() {
    const { kind, headline, reason, remarks } = this.verdict;
    const { drop, asWritten } = this.variant;
    const title = `Horizon ${this.horizon}${asWritten ? ", as written" : ""}${drop ? `, without ${drop}` : ""}: ${headline}`;
    getElement("verdict").className = kind;
    getElement("headline").textContent = title;
    getElement("reason").textContent = reason;
    getElement("remarks").textContent = remarks.join(" ");
    getInput("horizon").value = `${this.horizon}`;
    getElement("horizon").setAttribute("aria-valuetext", title);
    getElement("ticks").replaceChildren(
      ...this.variant.verdicts.map((verdict, horizon) => this.makeTick(verdict, horizon)),
    );
    const counts = countConstraints(data.variants[0], this.horizon);
    for (const { variant, button, count } of this.switches) {
      button.setAttribute("aria-pressed", `${variant === this.variant}`);
      count.textContent = formatNumber(counts.get(`${variant.drop}`) ?? 0);
    }
  }

  /**
   * @param {import("./data.js").Verdict} verdict
   * @param {number} horizon
   */
  makeTick({ kind, headline }, horizon) {
    const numbered = horizon % Math.ceil((lastHorizon + 1) / maxLabelledTicks) === 0;
    const tick = makeElement(
      "span",
      `tick ${kind}${horizon === this.horizon ? " current" : ""}`,
      numbered ? `${horizon}` : "",
    );
    tick.title = `Horizon ${horizon}: ${headline}`;
    tick.style.left = `${(100 * horizon) / Math.max(1, lastHorizon)}%`;
    tick.addEventListener("click", () => this.selectVariant(this.variant, horizon));
    return tick;
  }
}
