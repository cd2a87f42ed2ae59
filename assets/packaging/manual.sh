#!/usr/bin/env bash
# manual.sh MOTER OUT.gz: makes the manual page from the program's own help.
set -euo pipefail
moter=$1

# Indented lines of help become tagged paragraphs, or literal lines once the examples begin.
help_as_roff() {
    "$moter" "$@" --help | sed 's/\\/\\e/g; s/-/\\-/g' | awk -v top=$# '
        NF == 0 { print ".PP"; next }
        /^Examples:/ { examples = 1; print; print ".RS\n.EX"; next }
        examples { sub(/^ +/, ""); print; next }
        /^  \\-/ {
            words = substr($0, length($1) + 4, 1) == " " ? 1 : 2
            print ".TP\n\\fB" $1 "\\fR" (words == 2 ? " \\fI" $2 "\\fR" : "")
            for (; words; words--) sub(/^ *[^ ]+ */, "")
        }
        /^  moter / { if (top == 0) next }
        { gsub(/\047/, "\\(aq"); print "\\&" $0 }
        END { if (examples) print ".EE\n.RE" }'
}

{
    printf '%s\n' ".TH MOTER 1 \"\" \"$("$moter" --version)\"" \
        '.SH NAME' 'moter \- view, render and convert vertex-keyframe animation' \
        '.SH SYNOPSIS' '\fBmoter\fR [\fICOMMAND\fR] [\fIMODEL\fR...] [\fIOPTION\fR...]' \
        '.SH DESCRIPTION'
    help_as_roff
    echo '.SH COMMANDS'
    for command in $("$moter" --help | awk '/^Examples:/ { exit } /^  moter / { print $2 }'); do
        echo ".SS $command"
        help_as_roff "$command"
    done
    printf '%s\n' '.SH EXIT STATUS' '0 done, 1 failed, 2 wrong usage.' \
        '.SH SEE ALSO' 'The pages in \fIshare/doc/moter\fR.'
} | uniq | gzip -9n >"$2"
