// Makes pages with the real program, and opens them in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const temporaryDirectory = mkdtempSync(join(tmpdir(), "plansat-page-"));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(temporaryDirectory, { recursive: true });
});

/** @param {string[]} commandArguments Paths are relative to examples/. */
export function runPlansat(...commandArguments) {
  const program = process.env.PLANSAT ?? join(root, "build", "plansat");
  return execFileSync(program, [...commandArguments, "--quiet"], {
    cwd: join(root, "examples"),
    encoding: "utf8",
  });
}

/**
 * A test of the page that `explain` writes for these arguments. It also fails if the page throws, or asks
 * for any other file.
 * @param {string} name
 * @param {string[]} commandArguments
 * @param {(page: import("playwright-core").Page, file: string) => Promise<void>} body
 */
export function testPage(name, commandArguments, body) {
  test(name, async () => {
    const file = join(temporaryDirectory, "page.html");
    runPlansat("explain", ...commandArguments, "--html", file);
    const address = pathToFileURL(file).href;
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, offline: true });
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => request.url() === address || errors.push(request.url()));
    try {
      await page.goto(address);
      await body(page, file);
    } finally {
      await page.close();
      assert.deepEqual(errors, []);
    }
  });
}
