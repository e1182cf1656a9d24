# What the other awk programs here share. Each sets `seed`, counts `programs`, and counts their traits in `seen`.

function complain(text) {
    print "seed " seed ": " text
    failed = 1
}

# Fills `kinds` and `texts` from 1 with the violations of a JSON report, and returns how many they are.
function split_violations(json, kinds, texts,    parts, count, i) {
    count = split(substr(json, index(json, "\"violations\":")), parts, /[{]"kind":"/) - 1
    for (i = 1; i <= count; i++) {
        texts[i] = parts[i + 1]
        kinds[i] = substr(texts[i], 1, index(texts[i], "\"") - 1)
    }
    return count
}

# Ends a line with the count of each trait that `wanted` lists, and fails if no program had one of them.
# A thinned run may well lack some.
function require_traits(    traits, count, i) {
    count = split(wanted, traits, " ")
    for (i = 1; i <= count; i++) {
        printf ", %d %s", seen[traits[i]], traits[i]
        if (!seen[traits[i]] && !ENVIRON["THIN"])
            failed = 1
    }
    print ""
}
