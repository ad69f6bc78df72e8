// The encoder's constraints at one horizon, and unit propagation over them.
import { data } from "./data.js";

/**
 * If all premises hold, one of the conclusions does.
 * @typedef {{family: string, premises: number[], conclusions: number[]}} Constraint
 */

/**
 * @typedef {object} Propagation
 * @property {Map<number, boolean>} values By variable.
 * @property {Map<number, Constraint>} reasons For the variables that were forced.
 * @property {Constraint | null} falsified
 */

export const rows = data.rows ?? [];

/** @param {number} literal */
export function getRow(literal) {
  return rows[(Math.abs(literal) - 1) % rows.length];
}

/** @param {number} literal */
export function getTime(literal) {
  return Math.floor((Math.abs(literal) - 1) / rows.length);
}

/** @param {number} literal */
export function formatLiteral(literal) {
  return `${literal < 0 ? "not " : ""}${getRow(literal).name}@${getTime(literal)}`;
}

/**
 * @param {string} family
 * @param {number[]} numbers
 * @param {number} time
 * @returns {Constraint}
 */
export function decodeConstraint(family, numbers, time) {
  const literals = numbers.slice(1).map((literal) => literal + Math.sign(literal) * time * rows.length);
  return { family, premises: literals.slice(0, numbers[0]), conclusions: literals.slice(numbers[0]) };
}

/** The literals of which one must hold. @param {Constraint} constraint */
export function getClause(constraint) {
  return [...constraint.premises.map((literal) => -literal), ...constraint.conclusions];
}

export class Formula {
  /**
   * @param {import("./data.js").Variant} variant
   * @param {number} horizon
   */
  constructor(variant, horizon) {
    /** @type {Constraint[]} */
    this.units = [];
    /** @type {Map<number, Constraint[]>} */
    this.occurrences = new Map();
    this.addBlocks(variant.start ?? [], 0);
    for (let time = 0; time < horizon; time++) this.addBlocks(variant.steps?.[time] ?? [], time);
    this.addBlocks(variant.goal ?? [], horizon);
  }

  /**
   * @param {number[]} blocks
   * @param {number} time
   */
  addBlocks(blocks, time) {
    for (const { family, constraints } of blocks.map((block) => data.blocks[block])) {
      for (const numbers of constraints) {
        const constraint = decodeConstraint(family, numbers, time);
        const clause = getClause(constraint);
        if (clause.length === 1) this.units.push(constraint);
        for (const variable of clause.map(Math.abs)) {
          if (!this.occurrences.has(variable)) this.occurrences.set(variable, []);
          this.occurrences.get(variable)?.push(constraint);
        }
      }
    }
  }

  /** @param {number} variable */
  getConstraints(variable) {
    return this.occurrences.get(variable) ?? [];
  }

  /**
   * Breadth first from the choices, so that the constraint that conflicts is close to one of them.
   * @param {Map<number, boolean>} choices
   * @param {boolean} withGoal
   * @returns {Propagation}
   */
  propagate(choices, withGoal) {
    const values = new Map(choices);
    const reasons = new Map();
    /** Forces the last open literal, and returns whether the constraint is falsified. @param {Constraint} constraint */
    const propagateConstraint = (constraint) => {
      if (!withGoal && constraint.family === "goal") return false;
      const open = getClause(constraint).filter((literal) => values.get(Math.abs(literal)) !== literal < 0);
      if (open.length === 1 && !values.has(Math.abs(open[0]))) {
        values.set(Math.abs(open[0]), open[0] > 0);
        reasons.set(Math.abs(open[0]), constraint);
      }
      return open.length === 0;
    };
    let falsified = this.units.find(propagateConstraint);
    // The iterator also visits what is set meanwhile.
    for (const variable of values.keys()) {
      if (falsified) break;
      falsified = this.getConstraints(variable).find(propagateConstraint);
    }
    return { values, reasons, falsified: falsified ?? null };
  }
}
