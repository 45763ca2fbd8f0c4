// The single file where others have put it: on a strict site, in a course's frame, in an old browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { PAGE_FILE, browse, downloaded, folder, host, press, sees } from "./support.js";

const UNSTARTED = "The board and the machine have not started";
const SCRIPTS = "script-src 'unsafe-inline' data: blob:";

async function playsAMove(scope) {
  await scope.getByLabel("Type a move").fill("d3");
  await scope.getByLabel("Type a move").press("Enter");
  await sees(scope, "MANIAC I played");
}

for (const [forbidden, policy, sentence] of [
  ["scripts in data: addresses", "script-src 'unsafe-inline'", UNSTARTED],
  ["all that is inline", "default-src 'self'", UNSTARTED],
  ["workers", "worker-src 'none'", "the site that holds this page forbids workers"],
  ["inline styles", "style-src 'self'", "forbids its styles"],
  ["WebAssembly", SCRIPTS, "forbids WebAssembly"],
]) {
  test(`a site that forbids ${forbidden} gets a sentence`, async () => {
    const url = await host({ headers: { "Content-Security-Policy": policy } });
    const body = async (visit) => sees(await visit("#play"), sentence);
    await browse(url, body, { expected: /Content Security Policy/ });
  });
}

test("a browser without import maps gets a sentence", async () => {
  const page = readFileSync(PAGE_FILE, "utf8").replace('type="importmap"', 'type="unknown"');
  const body = async (visit) => sees(await visit(), "If the browser is old");
  await browse(await host({ pages: { "/": page } }), body, { expected: /module specifier/ });
});

/** Runs `body` on the page in a sandboxed frame. */
async function inFrame(sandbox, body) {
  const frame = `<iframe sandbox="${sandbox}" src="maniac.html#play" width="1300" height="850">`;
  const pages = { "/": `<link rel="icon" href="data:,">${frame}` };
  const inIt = async (visit) => body((await visit()).frameLocator("iframe"));
  await browse(await host({ pages }), inIt, { expected: /sandboxed/ });
}

test("a frame that forbids scripts gets a sentence", () =>
  inFrame("", (frame) => sees(frame, "Open the page in a browser, in a tab of its own")));

test("a frame that forbids storage, downloads and printing plays, and offers other ways", () =>
  inFrame("allow-scripts", async (frame) => {
    await playsAMove(frame);
    await press(frame, "Save PGN");
    await press(frame, "Copy it as text");
    assert.match(await frame.getByRole("dialog").locator("textarea").inputValue(), /1\. d3 /);
    await press(frame, "Close");
    await frame.getByText("More", { exact: true }).click();
    await frame.getByRole("link", { name: "The lesson" }).click();
    await press(frame, "Print");
    await sees(frame, "this site forbids printing");
  }));

test("where the address may not be changed, the page goes on without it", async () =>
  browse(await host(), async (visit) => {
    const page = await visit("#games");
    await page.evaluate(() => {
      for (const method of ["pushState", "replaceState"]) {
        history[method] = () => {
          throw new DOMException("", "SecurityError");
        };
      }
    });
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await playsAMove(page);
  }));

test("the single file saves a copy of itself that works, and has none of the visitor's work", async () => {
  const path = join(folder, "copy.html");
  await browse(await host(), async (visit) => {
    const page = await visit("#play");
    await playsAMove(page);
    const copy = await downloaded(page, () => press(page, "Save a copy of this page"));
    const body = (text) => text.slice(text.indexOf("<body>")).replace(/\s+/g, "");
    assert.equal(body(copy), body(readFileSync(PAGE_FILE, "utf8")));
    writeFileSync(path, copy);
  });
  await browse(pathToFileURL(path).href, async (visit) => playsAMove(await visit("#play")));
});
