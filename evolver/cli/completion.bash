# shellcheck shell=bash
# Completes redbreed's commands, options and parameters from its own lists of them. Anything else
# is a file name.

_redbreed() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]}
    local previous=${COMP_WORDS[COMP_CWORD - 1]} choices=''
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)); then
        choices="$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
        choices+=' --help --version --data-dir'
    elif [[ $previous == --rules ]]; then
        choices='nano tiny tinylp 94 94nop 94b 94m 88 lp mp 94x 94xm 94t 94f msw icws'
        word=${word#=}
    elif [[ $previous == --gpu ]]; then
        choices='auto off'
        word=${word#=}
    elif [[ $previous == --set ]]; then
        choices=$("$program" evolve --parameters | sed -n 's/^\(# \)\{0,1\}\([a-z0-9-]*\) = .*/\2=/p')
        word=${word#=}
        compopt -o nospace 2>/dev/null || true
    elif [[ $word == -* ]]; then
        local command=("${COMP_WORDS[1]}")
        [[ ${COMP_WORDS[1]} != hill || $COMP_CWORD == 2 ]] || command+=("${COMP_WORDS[2]}")
        choices=$({ "$program" "${command[@]}" --help-all || "$program" "${command[@]}" --help; } \
            2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p')
    elif [[ $COMP_CWORD == 2 && $previous == hill ]]; then
        choices='init challenge show'
    elif [[ $COMP_CWORD == 2 && $previous == blueprint ]]; then
        choices='list build random prior'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _redbreed redbreed
