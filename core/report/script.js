// Sorts and filters the table of all results. Text only ever enters the page as textContent.
"use strict";
(() => {
    const PAGE_ROWS = 200;
    const SKIPS = [ "unsupported", "unavailable", "out_of_memory" ];
    const find = (id) => document.getElementById(id);
    const {rows, words} = JSON.parse(find("data").textContent);
    const table = find("rows");
    const heads = [...table.tHead.rows[0].cells ];
    const names = heads.map((head) => head.textContent);
    const numeric = heads.map((head) => head.classList.contains("n"));
    const lowered = words.map((word) => word.toLowerCase());
    const statusOf = (row) => words[row[names.indexOf("status")]];
    const format = (n) => n.toLocaleString("en-US", n >= 100 ? {maximumFractionDigits : 0}
                                                             : {maximumSignificantDigits : 3});
    let chosen = rows, shown = 0, places = null;

    function showMore()
    {
        for (const row of chosen.slice(shown, shown + PAGE_ROWS)) {
            const line = table.tBodies[0].insertRow(), status = statusOf(row);
            line.className = status === "ok" ? "" : SKIPS.includes(status) ? "skipped" : "bad";
            row.forEach((value, column) => {
                const cell = line.insertCell();
                cell.className = numeric[column] ? "n" : "";
                cell.textContent = !numeric[column] ? words[value]
                                   : value === ""   ? ""
                                                    : format(value);
            });
            shown++;
        }
        find("shown").textContent = `${format(shown)} shown of ${
            format(chosen.length)} that match, among ${format(rows.length)}.`;
        find("more").hidden = shown === chosen.length;
    }

    // A term compares a numeric column, or else is part of some text of the row.
    function testFor(term)
    {
        const [, name, sign, limit] = term.match(/^(.+?)(<=|>=|<|>|=)(.+)$/) ?? [];
        const column = names.indexOf(name);
        if (numeric[column] && !Number.isNaN(Number(limit)))
            return (row) => row[column] !== "" &&
                            sign.includes("<=>"[Math.sign(row[column] - limit) + 1]);
        const hits = lowered.map((word) => word.includes(term));
        return (row) => row.some((value, at) => !numeric[at] && hits[value]);
    }

    function refresh()
    {
        const tests = find("filter").value.toLowerCase().split(/\s+/).filter(Boolean).map(testFor);
        const status = find("status").value;
        chosen = rows.filter((row) => (!status || statusOf(row) === status) &&
                                      tests.every((test) => test(row)));
        shown = 0;
        table.tBodies[0].replaceChildren();
        showMore();
    }

    // The place of each word in the order that people expect, with 9 before 10.
    function placesOfWords()
    {
        const compare = new Intl.Collator("en", {numeric : true}).compare, found = [];
        [...words.keys()]
            .sort((a, b) => compare(words[a], words[b]))
            .forEach((word, place) => found[word] = place);
        return found;
    }

    // Empty cells come last in both directions.
    function sortBy(column)
    {
        const direction = heads[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
        places ??= placesOfWords();
        const key = (row) => !numeric[column]     ? direction * places[row[column]]
                             : row[column] === "" ? Number.MAX_VALUE
                                                  : direction * row[column];
        heads.forEach((head) => head.removeAttribute("aria-sort"));
        heads[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
        rows.sort((a, b) => key(a) - key(b));
        refresh();
    }

    heads.forEach((head, column) => {
        const button = document.createElement("button");
        button.textContent = names[column];
        head.replaceChildren(button);
        head.addEventListener("click", () => sortBy(column));
    });
    new Set(rows.map(statusOf)).forEach((status) => find("status").add(new Option(status)));
    find("filter").addEventListener("input", refresh);
    find("status").addEventListener("change", refresh);
    find("more").addEventListener("click", showMore);
    find("controls").hidden = false;
    refresh();
})();
