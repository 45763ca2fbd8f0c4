// `maniac web`

import assert from "node:assert/strict";
import { request } from "node:http";
import { test } from "node:test";

import { addressHas, browse, maniac, press, sees, serve } from "./support.js";

/** The status of the answer. */
const send = (url, path, headers = {}, body = undefined) =>
  new Promise((resolve, reject) => {
    const options = { path, headers, method: body ? "POST" : "GET", agent: false };
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });

test("it answers only its own page, within its limits", async () => {
  const { url } = await serve();
  const { hostname, port, origin } = new URL(url);
  const list = '{"name":"programs.list"}';
  assert.equal(hostname, "127.0.0.1");
  assert.equal(await send(url, "/", { Host: `localhost:${port}` }), 200);
  assert.equal(await send(url, "/api", { Origin: origin }, list), 200);
  assert.equal(await send(url, "/", { Host: `example.test:${port}` }), 403);
  assert.equal(await send(url, "/", { Host: "127.0.0.1" }), 403);
  assert.equal(await send(url, "/api", { Origin: "http://example.test" }, list), 403);
  assert.equal(await send(url, "/api", { Origin: "null" }, list), 403);
  assert.equal(await send(url, "/../eslint.config.js"), 404);
  assert.equal(await send(url, "/api?5", {}, list), 200);
  assert.equal(await send(url, "/api?6", {}, list), 404);
  assert.equal(await send(url, "/api", {}, " ".repeat((48 << 20) + 1)), 413);
  assert.match((await fetch(url)).headers.get("content-security-policy"), /default-src 'none'/);
  assert.throws(() => maniac("web", "--no-open", "--port", port), /`--port 0` picks a free one/);
});

/** Stops the server in mid-thought, and runs `body` with the page and a way to start it again. */
async function withServerGone(body) {
  const { url, stop } = await serve();
  await browse(url, async (visit) => {
    const page = await visit("#play?moves=d3&speed=real");
    await sees(page, "MANIAC is thinking");
    await stop();
    await sees(page.getByRole("alert"), "The server has gone away");
    await body(page, () => serve(new URL(url).port));
  });
}

test("a game outlives the server", () =>
  withServerGone(async (page, restart) => {
    await restart();
    await page.getByLabel("Speed").selectOption("max");
    await press(page, "Try again");
    await addressHas(page, /moves=d2d3,\w{4}/);
  }));

test("a refusal for want of the server goes when the server is back", () =>
  withServerGone(async (page, restart) => {
    await press(page, "Save PGN");
    await sees(page.locator(".problem.beside"), "The server has gone away");
    await restart();
    await press(page, "Try again");
    await page.locator(".problem.beside").waitFor({ state: "detached" });
  }));

test("two jobs that fail alike have one message, and one button for both", () =>
  withServerGone(async (page, restart) => {
    await press(page, "New game");
    await page.locator("main > .problem button").waitFor();
    assert.equal(await page.getByRole("button", { name: "Try again" }).count(), 1);

    await restart();
    await press(page, "Try again");
    await sees(page, "You have White");
    assert.equal(await page.getByText("The server has gone away").count(), 0);
  }));
