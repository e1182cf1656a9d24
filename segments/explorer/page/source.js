// source.js: the pane that shows a line of the program in its file.

const sources = new Map(data.sources.map(source => [source.file, source]));

const KEYWORDS = `__code _Atomic _BitInt _Bool _Thread_local alignas auto bool break case char const constexpr continue
    default do double else enum extern false float for goto if inline int long NULL nullptr return short signed sizeof
    static static_assert struct switch thread_local true typedef typeof union unsigned void volatile while`.split(/\s+/);
const TOKENS = {
    comment: /\/\/.*|\/\*[^]*?\*\//,
    literal: /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w.]*/,
    keyword: new RegExp(`^[ \\t]*#[ \\t]*\\w+|\\b(?:${KEYWORDS.join('|')})\\b`),
    library: /\b(?:cbc_|pthread_|atomic_|sem_)\w+|\bassert\b/,
};
const TOKEN = new RegExp(Object.entries(TOKENS).map(([kind, form]) => `(?<${kind}>${form.source})`).join('|'), 'gm');

// Each line as a list of [kind, text].
function splitIntoLines(file) {
    const text = file.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n').replace(/\n$/, '');
    const lines = [[]];
    const add = (kind, piece) => piece.split('\n').forEach((part, i) => {
        if (i)
            lines.push([]);
        lines.at(-1).push([kind, part]);
    });
    let end = 0;
    for (const token of text.matchAll(TOKEN)) {
        add(null, text.slice(end, token.index));
        add(Object.keys(TOKENS).find(kind => token.groups[kind]), token[0]);
        end = token.index + token[0].length;
    }
    add(null, text.slice(end));
    return lines;
}

// `place` has a file and a line, and may be missing. Its line takes the colour of its task, or that of a fault.
function showSource(place, isFault) {
    const CONTEXT = 150; // lines on each side
    const code = byId('code'), source = sources.get(place?.file);
    byId('source').hidden = !place?.file;
    if (!place?.file)
        return;
    fill(byId('source-name'), element('code', `${place.file}:${place.line}`),
         source?.changed && element('span.warning', 'changed since it was compiled'));
    if (typeof source?.text !== 'string') {
        fill(code, element('p.empty', 'This file could not be read when the page was made, or is too large.'));
        return;
    }
    source.lines ??= splitIntoLines(source.text);
    const first = Math.max(place.line - 1 - CONTEXT, 0);
    const rows = source.lines.slice(first, place.line + CONTEXT).map((pieces, i) => element(
        'div.line', element('span.number', `${first + i + 1}`),
        element('span.text', pieces.map(([kind, text]) => (kind ? element(`span.${kind}`, text) : text)))));
    fill(code, element('div.listing', rows));
    const row = rows[place.line - 1 - first];
    if (!row)
        return;
    inColourOf(place.task ?? MAIN, row).classList.add('current');
    row.classList.toggle('fault', Boolean(isFault));
    code.scrollTop = row.offsetTop - (code.clientHeight - row.offsetHeight) / 2;
}

function placeLink(place) {
    const text = sources.size > 1 ? `${place.file?.split('/').at(-1)}:${place.line}` : `line ${place.line}`;
    return place.file && Object.assign(button('link', () => showSource(place), text), {title: place.file});
}

// A message, in which each file:line leads to that line.
function withLinks(message) {
    const files = [...sources.keys()].map(file => file.replace(/\W/g, '\\$&'));
    if (!files.length)
        return message;
    const parts = message.split(new RegExp(`(${files.join('|')}):(\\d+)`));
    return parts.map(
        (part, i) => (i % 3 === 1 ? placeLink({file: part, line: Number(parts[i + 1])}) : i % 3 === 0 && part));
}
