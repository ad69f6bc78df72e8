import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runPlansat, temporaryDirectory, testPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const missionaries = ["missionaries.json"];

/** @param {Page} page @param {string} name */
const getCell = (page, name) => page.locator("#grid").getByTitle(name, { exact: true });
/** @param {Page} page @param {string} selector */
const getText = (page, selector) => page.locator(selector).innerText();
/** The names of the cells that have these classes. @param {Page} page @param {string} classes */
const getMarkedCells = (page, classes) =>
  page.locator(`#grid td${classes}`).evaluateAll((cells) => cells.map((cell) => cell.getAttribute("title")));

/** @param {string} name @param {object} model */
function writeModelFile(name, model) {
  writeFileSync(join(temporaryDirectory, name), JSON.stringify(model));
  return join(temporaryDirectory, name);
}

testPage("the slider gives the verdict and the reason at each horizon", missionaries, async (page) => {
  assert.match(await getText(page, "#verdict"), /Horizon 5: a plan of 5 actions[\s\S]*48 different plans/);
  assert.equal(await page.locator("#grid [data-variable]").count(), 100);
  await page.locator("#horizon").press("ArrowLeft");
  assert.equal(await getText(page, "#headline"), "Horizon 4: no plan");
  assert.deepEqual(await getMarkedCells(page, ".conflict"), ["d(M1)@4", "d(M2)@4", "d(C1)@4", "d(C2)@4"]);
  assert.match(await getText(page, "#reason"), /goals d\(M1\), d\(M2\), d\(C1\) and d\(C2\) cannot/);
  await page.keyboard.press("End");
  assert.match(await getText(page, "#headline"), /^Horizon 6: a plan/);
  await page.locator(".tick").first().click();
  assert.equal(await getText(page, "#headline"), "Horizon 0: no plan");
});

testPage(
  "a cell lists its constraints, and a constraint highlights its cells",
  missionaries,
  async (page) => {
    await getCell(page, "gd(B,M1,C1)@0").click();
    // Three preconditions, three postconditions, three frame axioms and seven other operators.
    assert.equal(await page.locator("#inspector .constraint").count(), 16);
    await page.getByRole("button", { name: "gd(B,M1,C1)@0 → g(B)@0" }).click();
    assert.deepEqual(await getMarkedCells(page, ".highlighted"), ["g(B)@0", "gd(B,M1,C1)@0"]);
  },
);

testPage("keys alone reach the cells and their constraints", missionaries, async (page) => {
  for (let stops = 0; (await page.locator("#grid td:focus").count()) === 0; stops++) {
    assert.ok(stops < 20);
    await page.keyboard.press("Tab");
  }
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await getText(page, "#inspector h3"), "d(B)@1");
  for (let stops = 0; (await page.locator(".constraint:focus").count()) === 0; stops++) {
    assert.ok(stops < 20);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Space");
  assert.ok((await getMarkedCells(page, ".highlighted")).includes("d(B)@1"));
  await page.locator("#tab-plan").press("ArrowRight");
  assert.ok(await page.locator("#trial").isVisible());
});

testPage("the player shows what each step changes", ["blocks/pair.pddl"], async (page) => {
  await page.locator("#forward").click();
  assert.equal(await getText(page, "#scene .action"), "(pick-up a)");
  assert.deepEqual(await page.locator("#scene .gain").allInnerTexts(), ["(holding a)"]);
  assert.deepEqual(await getMarkedCells(page, ".on.changed"), ["(holding a)@1", "(pick-up a)@0"]);
  await page.keyboard.press("Enter");
  assert.match(await getText(page, "#scene"), /\(stack a b\)[\s\S]*gives \(on a b\) to the goal/);
  await page.locator("#back").click();
  await page.locator("#play").click();
  await page.locator("#moment", { hasText: "The plan" }).waitFor();
  assert.equal(await getText(page, "#play"), "Play");
});

testPage(
  "a tall grid opens with the rows in use, and highlights the others too",
  ["blocks/tower.pddl"],
  async (page) => {
    const operators = page.locator("#grid tr.operator:visible");
    assert.equal(await operators.count(), 4);
    await getCell(page, "(pick-up a)@0").press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.locator(".constraint", { hasText: "not ((pick-up b)@0 ∧ (pick-up c)@0)" }).click();
    assert.ok(await getCell(page, "(pick-up c)@0").isVisible());
    await page.locator("#used-rows").uncheck();
    assert.equal(await operators.count(), 18);
  },
);

testPage("a switch drops a family and goes to its first spurious plan", missionaries, async (page) => {
  const firstSpurious = { frame: 1, "operator-mutex": 1, precondition: 2, "proposition-mutex": 2 };
  for (const [family, horizon] of Object.entries(firstSpurious)) {
    await page.locator(`[data-drop="${family}"]`).click();
    assert.match(
      await getText(page, "#headline"),
      new RegExp(`^Horizon ${horizon}, without ${family}: a bogus`),
    );
    assert.ok((await page.locator(`#scene .constraint.${family}`).count()) > 0);
    await getCell(page, "d(B)@1").click();
    assert.equal(await page.locator(`#inspector .constraint.${family}`).count(), 0);
  }
  await page.locator('[data-drop="proposition-mutex"]').press("Space");
  assert.equal(await getText(page, "#headline"), "Horizon 5: a plan of 5 actions");
});

testPage("--drop opens the page with that switch on", [...missionaries, "--drop", "frame"], async (page) => {
  assert.match(await getText(page, "#headline"), /^Horizon 1, without frame: a bogus/);
  assert.equal((await getMarkedCells(page, ".on.divergent")).length, 5);
  assert.equal(await page.locator("#horizon").getAttribute("max"), "6");
});

testPage("a trial shows what is forced, and which constraint breaks", missionaries, async (page) => {
  await page.locator("#tab-trial").click();
  await getCell(page, "gd(B,M1,C1)@0").click();
  assert.match(await getText(page, "#outcome"), /No constraint is broken/);
  assert.ok((await getMarkedCells(page, ".on")).includes("d(C1)@1"));
  assert.ok((await getMarkedCells(page, ".off")).includes("g(C1)@1"));
  await getCell(page, "gd(B,M2,C2)@0").press("Enter");
  assert.equal(await getText(page, "#outcome .failure"), "This operator-mutex constraint breaks:");
  assert.deepEqual(await getMarkedCells(page, ".conflict"), ["gd(B,M1,C1)@0", "gd(B,M2,C2)@0"]);
  await page.keyboard.press("Enter");
  await page.locator("#rest-off").click();
  assert.equal(await page.locator("#outcome .failure").count(), 1);
  await page.locator("#require-goal").uncheck();
  assert.equal(await page.locator("#outcome .failure").count(), 0);
  await page.locator("#reset").click();
  assert.deepEqual(await getMarkedCells(page, ".chosen"), []);
});

testPage("the graph shows mutexes on demand", missionaries, async (page) => {
  await page.locator("#tab-graph").click();
  assert.equal(await page.locator(".arcs path").count(), 0);
  await page.getByRole("button", { name: "d(C1), state 1" }).click();
  // One crossing takes the boat and at most one cannibal.
  assert.deepEqual((await page.locator(".excluded text").allTextContents()).sort(), [
    "d(C2)",
    "g(B)",
    "g(C1)",
  ]);
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".excluded").count(), 0);
  await page.locator("#all-mutexes").check();
  assert.ok((await page.locator(".arcs path").count()) > 10);
});

testPage("the chart has the course's sizes, and follows the slider", missionaries, async (page) => {
  await page.locator("#tab-chart").click();
  assert.equal(await page.locator(".stack").count(), 6);
  const psc = await page.locator(".sizes td:nth-child(2)").allInnerTexts();
  assert.deepEqual(psc, ["10", "5", "110", "110", "50", "30", "140", "–", "455", "100"]);
  await page.locator("#horizon").press("Home");
  assert.equal(await page.locator(".stack b").first().innerText(), "20");
});

const names = ["</script><script>document.title='x'</script>", '<!-- <img src="a"> &amp;', "é\\\u2028$&"];
const oddModel = {
  name: "</title><b>name</b>",
  propositions: names,
  init: [names[0]],
  goal: names.slice(1),
  operators: [{ name: "<i>go</i>", pre: [names[0]], add: names.slice(1) }],
};
testPage("names stay text", [writeModelFile("odd.json", oddModel)], async (page) => {
  assert.equal(await getText(page, "h1"), oddModel.name);
  assert.deepEqual(await page.locator("#grid .name").allTextContents(), [...names, "<i>go</i>"]);
  await page.locator("#grid [data-variable]").last().click();
  for (const tab of ["trial", "graph", "chart"]) await page.locator(`#tab-${tab}`).click();
  assert.equal(await page.locator("i, img").count(), 0);
  assert.equal(await page.title(), `${oddModel.name} · plansat explain`);
});

const lamps = Array.from({ length: 3000 }, (_, index) => `lamp${index}`);
const largeModel = {
  propositions: lamps,
  init: [],
  goal: lamps.slice(0, 2),
  operators: lamps.map((lamp) => ({ name: `light-${lamp}`, pre: [], add: [lamp] })),
};
testPage("a large task gets a summary", [writeModelFile("large.json", largeModel)], async (page, file) => {
  assert.ok(statSync(file).size < 100_000);
  assert.equal(await getText(page, "#headline"), "Horizon 1: a plan of 2 actions");
  assert.match(await getText(page, "#grid"), /too large for a grid.*--family/);
  await page.locator("#tab-graph").click();
  assert.match(await getText(page, "#graph"), /too large/);
  await page.locator("#tab-chart").click();
  assert.match(await getText(page, ".sizes"), /frame\s+3,000/);
});

for (const encoding of ["psc", "graphplan", "sequential", "forall", "exists", "chained"]) {
  const commandArguments = ["power-grid/flood.pddl", "--encoding", encoding];
  testPage(
    `with axioms and ${encoding}, the plan's cells break no constraint`,
    commandArguments,
    async (page) => {
      const { variables } = JSON.parse(runPlansat("explain", ...commandArguments, "--json"));
      assert.equal(await page.locator("#grid [data-variable]").count(), variables);
      const running = await page
        .locator("#grid .operator .on")
        .evaluateAll((cells) => cells.map((cell) => `${cell.getAttribute("title")}`));
      assert.ok(running.length > 0);
      await page.locator("#tab-trial").click();
      for (const name of running) await getCell(page, name).dispatchEvent("click");
      await page.locator("#rest-off").click();
      assert.match(await getText(page, "#outcome"), /No constraint is broken/);
    },
  );
}
