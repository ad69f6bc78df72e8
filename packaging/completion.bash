# Completion for plansat. It reads the commands, options and choices from --help.
# shellcheck shell=bash

_plansat() {
    local program=$1 word=$2 previous=$3 help choices
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$program" --help | sed -nE '/^subcommands:/I,/^$/ s/^  ([a-z]+) .*/\1/p')"
    else
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -E '^ +-')
        if [[ $word == -* ]]; then
            choices=$(sed -nE 's/^ +(-[a-z], *)?(--[a-z-]+).*/\2/p' <<<"$help")
        elif [[ $previous =~ ^--[a-z-]+$ ]]; then
            choices=$(sed -nE "s/^ +$previous ([a-z-]+(\|[a-z-]+)+).*/\1/p" <<<"$help" | tr '|' ' ')
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _plansat plansat
