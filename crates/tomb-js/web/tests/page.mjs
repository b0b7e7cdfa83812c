// The explorer, as its tests and its screenshots handle it.

import { readFileSync } from "node:fs";

/** Waits until the page has answered the last change. */
export const settled = (page) => page.waitForSelector("body:not([aria-busy]) #preset option", { state: "attached" });

/** Waits until the 3D view has drawn the last tomb. */
export async function drawn(page) {
  await settled(page);
  await page.waitForSelector("#view-news:empty", { state: "attached" });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export const goTo = (page, name) => page.getByRole("tab", { name }).click();
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const says = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();

export async function type(page, name, text) {
  await field(page, name).evaluate((input) => input.closest("details")?.setAttribute("open", ""));
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
  await settled(page);
}

/** Presses a button that asks for files, and waits until the page has read them. */
export async function open(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name }).click()]);
  // The page itself says so only once it has the files' bytes.
  await page.evaluate(() => (document.body.ariaBusy = "true"));
  await chooser.setFiles(files);
  await settled(page);
}

export async function download(page, format) {
  await goTo(page, "Files");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#downloads [value=${format}]`)]);
  return readFileSync(await file.path());
}
