// Sorts and filters the table of entries.

const table = document.getElementById("entries");
const body = table.tBodies[0];
const rows = [...body.rows];
const headers = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of headers) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";

  const keyed = rows.map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, key: cell.dataset.value ?? cell.textContent, isNumber: "value" in cell.dataset };
  });
  const compare = (a, b) => (a.isNumber ? a.key - b.key : collator.compare(a.key, b.key));
  keyed.sort((a, b) => !a.key - !b.key || sign * compare(a, b)); // blanks come last either way
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

function filterBy(text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  for (const row of rows) {
    const content = row.textContent.toLowerCase();
    row.hidden = !words.every((word) => content.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("matches").textContent = words.length ? `${shown} of ${rows.length}` : "";
}

for (const header of headers) header.querySelector("button").onclick = () => sortBy(header);
document.getElementById("filter").oninput = ({ target }) => filterBy(target.value);
