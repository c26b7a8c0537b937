# Turns the sorted intrinsic tables into C. With part=ids it writes an enumerator for each name;
# with part=rows, one run of text and rows that hold offsets into it, so that nothing is relocated.
BEGIN { FS = "\t"; size = 0 }
/^#/ { next }

function offset(text) {
    if (!(text in offsets)) {
        offsets[text] = size
        texts[++text_count] = text
        size += length(text) + 1
    }
    return offsets[text]
}

{
    rows++
    name[rows] = $1
    first[rows] = $2 == "x" ? 255 : $2 + 0
    last[rows] = $3 == "-" ? 255 : $3 + 0
    parts[rows] = offset($1) ", " offset($4) ", " offset($5)
    if (name[rows - 1] == $1 && last[rows - 1] >= first[rows])
        last[rows - 1] = first[rows] - 1
    if (!($1 in chosen) || first[rows] <= 22)
        chosen[$1] = rows
}

END {
    if (part == "ids") {
        print "enum {\n    INTRINSIC_NONE,"
        for (row = 1; row <= rows; row++) {
            id = toupper(name[row])
            gsub(/[^A-Z0-9]/, "_", id)
            if (chosen[name[row]] == row && !seen[id]++)
                print "    INTRINSIC_" id " = " row ","
        }
        print "    INTRINSIC_ROW_COUNT = " rows + 1 "\n};"
        exit
    }
    print "static const char table_text[] ="
    for (i = 1; i <= text_count; i++)
        print "    \"" texts[i] "\\0\""
    print "    ;\nstatic const Row rows[] = {\n    {0, 0, 0, {1, 0}},"
    for (row = 1; row <= rows; row++)
        print "    {" parts[row] ", {" first[row] ", " last[row] "}},"
    print "};"
}
