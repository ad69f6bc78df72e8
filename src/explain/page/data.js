// What page.cpp writes into the page. A literal is a number, as in DIMACS: variable `v + t * rows.length`
// is row `v - 1` at time `t`.

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {"fact" | "operator" | "auxiliary"} kind
 * @property {boolean} inState If false, it belongs to a step.
 * @property {boolean} goal
 * @property {string} meaning
 */

/**
 * @typedef {object} PlanStep
 * @property {number} step
 * @property {{name: string, causalLinks: string[]}[]} actions
 * @property {string[]} added
 * @property {string[]} deleted
 */

/**
 * @typedef {object} Verdict
 * @property {"plan" | "spurious" | "none" | "unknown"} kind
 * @property {string} headline
 * @property {string} reason
 * @property {string[]} remarks
 * @property {number[]} [core] The variables of the goals that cannot hold together.
 * @property {PlanStep[]} [steps] The steps that are not idle.
 * @property {number} [failedStep]
 * @property {number[]} [trueVariables] The true variables.
 * @property {number[]} [divergent] Where the model differs from the plan’s execution.
 * @property {{family: string, numbers: number[]}[]} [violated]
 */

/**
 * The formula, complete or weakened. `start`, `goal` and `steps` hold indices of blocks.
 * @typedef {object} Variant
 * @property {string | null} drop
 * @property {boolean} asWritten
 * @property {Verdict[]} verdicts By horizon.
 * @property {number[]} [start]
 * @property {number[]} [goal]
 * @property {number[][]} [steps]
 */

/**
 * @typedef {object} Layer
 * @property {number[]} facts
 * @property {number[]} operators
 * @property {[number, number][]} exclusive
 * @property {[number, number][]} interfering
 * @property {[number, number][]} competing
 */

/**
 * @typedef {object} Graph
 * @property {string} summary
 * @property {{name: string, goal: boolean}[]} facts
 * @property {{name: string, preconditions: number[], adds: number[]}[]} operators
 * @property {Layer[]} layers
 * @property {number} hiddenLayers
 */

/** @typedef {{encoding: string, variables: number, clauses: number, families: Record<string, number>}} Statistics */

/**
 * @typedef {object} Data
 * @property {string} name
 * @property {number} facts
 * @property {number} operators
 * @property {string} encoding
 * @property {string} description
 * @property {number} horizon The initial selection.
 * @property {number} variant The initial selection.
 * @property {string[]} notes
 * @property {Record<string, string>} familyDescriptions Of the families, in their order.
 * @property {Variant[]} variants
 * @property {Row[] | null} rows None if the task is too large for a grid.
 * @property {{family: string, constraints: number[][]}[]} blocks At time 0. A constraint is the number of
 *   its premises, the premises and the conclusions.
 * @property {Graph | null} graph
 * @property {{description: string, horizons: Statistics[]}[]} sizes
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
