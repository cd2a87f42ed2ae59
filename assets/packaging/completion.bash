# shellcheck shell=bash
# Bash completion for moter. Commands and options come from the program's own help.
_moter() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} commands words=
    commands=$("$1" --help 2>/dev/null | awk '/^Examples:/ { exit } /^  moter / { print $2 }')
    grep -qxF -- "$command" <<<"$commands" || command=view

    if [[ $word == -* ]]; then
        words="--help $("$1" "$command" --help 2>/dev/null | awk '/^  -/ { print $1 }')"
        ((COMP_CWORD > 1)) || words+=" --version"
    elif ((COMP_CWORD == 1)); then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    # The first word may also be a model. Elsewhere, no match falls back to file names.
    ((COMP_CWORD > 1)) || mapfile -tO "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
}
complete -o filenames -o default -F _moter moter
