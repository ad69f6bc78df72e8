// The planning graph. Each proposition keeps its row, so its no-ops are horizontal lines.
import { data } from "./data.js";
import { getElement, getInput, keepTabStop, makeElement, moveFocus } from "./dom.js";

// In the drawing's units, of which 13 make the page's em.
const lineHeight = 24;
const letterWidth = 7.9;
const columnGap = 54;
const headHeight = 34;
const maxLabelLength = 34;

/**
 * @typedef {object} GraphNode
 * @property {string} name
 * @property {SVGElement} element
 * @property {number} left
 * @property {number} right
 * @property {number} y
 * @property {SVGElement[]} edges
 * @property {{other: GraphNode, relation: string}[]} mutexes
 */

/**
 * @param {Element} parent
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function addSvgElement(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return parent.appendChild(element);
}

/** @param {{name: string}[]} items */
function computeColumnWidth(items) {
  return 16 + letterWidth * Math.min(maxLabelLength, Math.max(7, ...items.map(({ name }) => name.length)));
}

class GraphDrawing {
  /** @param {import("./data.js").Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.svg = addSvgElement(getElement("graph"), "svg", { role: "group", "aria-label": "Planning graph" });
    this.edges = addSvgElement(this.svg, "g");
    this.arcs = addSvgElement(this.svg, "g", { class: "arcs" });
    /** @type {GraphNode[][]} */
    this.columns = [];
    /** @type {GraphNode | null} */
    this.chosen = null;
    this.x = 8;
    this.drawLayers();
    const lines = this.columns
      .map((column) => column.map((node) => node.element))
      .filter((line) => line.length > 0);
    lines[0]?.[0].setAttribute("tabindex", "0");
    keepTabStop(getElement("graph"));
    getElement("graph").addEventListener("keydown", (event) => moveFocus(event, lines, "columns"));
    getElement("all-mutexes").addEventListener("change", () => this.showMutexes());
    this.showMutexes();
  }

  drawLayers() {
    const { facts, operators, layers } = this.graph;
    // Rows in the order of first appearance make the graph grow downwards.
    const factRows = [...new Set(layers.flatMap((layer) => layer.facts))];
    const operatorRows = [...new Set(layers.flatMap((layer) => layer.operators))];
    /** @type {Map<number, GraphNode>} */
    let previous = new Map();
    /** @type {Map<number, GraphNode>} */
    let operatorNodes = new Map();
    for (const [time, layer] of layers.entries()) {
      const current = this.addColumn(
        `state ${time}`,
        "fact",
        facts,
        factRows.filter((id) => layer.facts.includes(id)),
        0,
      );
      this.addMutexes(current, layer.exclusive, "cannot hold together with");
      for (const [id, node] of previous) this.addEdge(node, current.get(id), "no-op");
      for (const [id, node] of operatorNodes)
        for (const fact of operators[id].adds) this.addEdge(node, current.get(fact), "");
      if (time === layers.length - 1 && time > 0) break;
      operatorNodes = this.addColumn(
        `step ${time}`,
        "operator",
        operators,
        operatorRows.filter((id) => layer.operators.includes(id)),
        0.5,
      );
      this.addMutexes(operatorNodes, layer.interfering, "interferes with");
      this.addMutexes(operatorNodes, layer.competing, "has needs that exclude those of");
      for (const [id, node] of operatorNodes)
        for (const fact of operators[id].preconditions) this.addEdge(current.get(fact), node, "");
      previous = current;
    }
    const height = headHeight + lineHeight * (Math.max(...this.columns.map((column) => column.length)) + 0.5);
    this.svg.setAttribute("viewBox", `0 0 ${this.x} ${height}`);
    this.svg.style.setProperty("--legible", `${this.x / 17}em`);
    this.svg.style.maxWidth = `${this.x / 10}em`;
  }

  /**
   * @param {string} title
   * @param {string} kind
   * @param {{name: string, goal?: boolean}[]} items
   * @param {number[]} ids
   * @param {number} inset In rows.
   */
  addColumn(title, kind, items, ids, inset) {
    const width = computeColumnWidth(items);
    const left = this.x;
    this.x += width + columnGap;
    addSvgElement(this.svg, "text", { class: "head", x: left + width / 2, y: 14 }, title);
    const nodes = ids.map((id, row) => {
      const { name, goal } = items[id];
      const y = headHeight + (row + inset + 0.25) * lineHeight;
      const element = addSvgElement(this.svg, "g", {
        class: `node ${kind}${goal ? " goal-fact" : ""}`,
        role: "button",
        tabindex: -1,
      });
      addSvgElement(element, "title", {}, `${name}, ${title}`);
      addSvgElement(element, "rect", {
        x: left,
        y: y - 9.5,
        width,
        height: 19,
        rx: kind === "fact" ? 9.5 : 3,
      });
      addSvgElement(
        element,
        "text",
        { x: left + width / 2, y },
        name.length > maxLabelLength ? `${name.slice(0, maxLabelLength - 1)}…` : name,
      );
      /** @type {GraphNode} */
      const node = { name, element, left, right: left + width, y, edges: [], mutexes: [] };
      element.addEventListener("click", () => {
        this.chosen = this.chosen === node ? null : node;
        this.showMutexes();
      });
      return node;
    });
    this.columns.push(nodes);
    return new Map(nodes.map((node, row) => [ids[row], node]));
  }

  /**
   * @param {GraphNode | undefined} from
   * @param {GraphNode | undefined} to
   * @param {string} kind
   */
  addEdge(from, to, kind) {
    if (!from || !to) return;
    const middle = (from.right + to.left) / 2;
    const d = `M${from.right} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.left} ${to.y}`;
    const edge = addSvgElement(this.edges, "path", { class: `edge ${kind}`, d });
    from.edges.push(edge);
    to.edges.push(edge);
  }

  /**
   * @param {Map<number, GraphNode>} nodes
   * @param {[number, number][]} pairs
   * @param {string} relation
   */
  addMutexes(nodes, pairs, relation) {
    for (const [a, b] of pairs.map((pair) => pair.map((id) => nodes.get(id)))) {
      if (!a || !b) continue;
      a.mutexes.push({ other: b, relation });
      b.mutexes.push({ other: a, relation });
    }
  }

  showMutexes() {
    for (const element of this.svg.querySelectorAll(".picked, .excluded"))
      element.classList.remove("picked", "excluded");
    this.arcs.replaceChildren();
    if (getInput("all-mutexes").checked) {
      for (const node of this.columns.flat())
        this.drawArcs(
          node,
          node.mutexes.filter(({ other }) => other.y > node.y),
          "faint",
        );
    }
    const node = this.chosen;
    getElement("graph-note").textContent = node
      ? describeMutexes(node)
      : "Choose a proposition or an operator to see what it excludes. Goals are gold, and dotted lines are no-ops.";
    if (!node) return;
    for (const element of [node.element, ...node.edges]) element.classList.add("picked");
    for (const { other } of node.mutexes) other.element.classList.add("excluded");
    this.drawArcs(node, node.mutexes, "");
  }

  /**
   * @param {GraphNode} node
   * @param {GraphNode["mutexes"]} mutexes
   * @param {string} className
   */
  drawArcs(node, mutexes, className) {
    const arcs = mutexes.map(({ other }) => {
      const x = node.right + Math.min(columnGap, 12 + Math.abs(other.y - node.y) / 5);
      return `M${node.right} ${node.y}C${x} ${node.y} ${x} ${other.y} ${node.right} ${other.y}`;
    });
    if (arcs.length > 0) addSvgElement(this.arcs, "path", { class: className, d: arcs.join("") });
  }
}

/** @param {GraphNode} node */
function describeMutexes({ name, mutexes }) {
  const maxNameCount = 6;
  const phrases = [...new Set(mutexes.map(({ relation }) => relation))].map((reason) => {
    const names = mutexes.filter(({ relation }) => relation === reason).map(({ other }) => other.name);
    return `${reason} ${names.slice(0, maxNameCount).join(", ")}${names.length > maxNameCount ? ` and ${names.length - maxNameCount} more` : ""}`;
  });
  return `${name} ${phrases.join("; and ") || "excludes nothing in this layer"}.`;
}

/** Draws on the first call. */
export function showGraph() {
  if (getElement("graph").hasChildNodes()) return;
  if (!data.graph || data.graph.layers.length === 0) {
    getElement("graph").append(
      makeElement(
        "p",
        "empty",
        "The graph is too large to draw. “plansat explain --show graph” lists its first layers.",
      ),
    );
    return;
  }
  const { summary, hiddenLayers, layers } = data.graph;
  getElement("graph-summary").textContent =
    summary + (hiddenLayers > 0 ? ` Only ${layers.length} layers are drawn.` : "");
  new GraphDrawing(data.graph);
}
