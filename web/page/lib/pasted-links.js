// Links to programs, as they come in a letter or a spreadsheet. Only what follows the `#` is read, so it
// does not matter where the sender had the page.

const NO_PROGRAM = "that link carries no program; “Copy a link” in the workshop makes one";

/** The address of the program that a link names. It throws a sentence for the visitor if there is none.
 * @param {string} link */
export function programOf(link) {
  const query = link.match(/#\w*\?(.*)/)?.[1];
  const address = new URLSearchParams(query).get("program");
  if (!address) throw new Error(NO_PROGRAM);
  return address;
}

/** The links in a line, without the punctuation after them.
 * @param {string} line */
export function linksIn(line) {
  const links = line.match(/(?:https?:\/\/|file:\/\/|#\w*\?)\S*[^\s.,;:!?"'<>)\]]/g) ?? [];
  return links.map(unwrapped);
}

/** Mail services replace a link by one of their own, which has the original as a field.
 * @param {string} link */
function unwrapped(link) {
  if (link.includes("#")) return link;
  const fields = new URLSearchParams(link.slice(link.indexOf("?")));
  return [...fields.values()].find((field) => field.includes("#")) ?? link;
}
