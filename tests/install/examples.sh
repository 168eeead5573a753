#!/bin/bash
# Runs the commands of the installed manual as they are written, follows its links, and prints TAP.
#
# Usage: examples.sh PREFIX [PAGE...]     such as: examples.sh ~/.local docs/hill.md
#
# A page's `sh` blocks run in order in one shell, in an empty folder, and must all succeed. HOME is a
# scratch folder in which PREFIX is ~/.local. Three things differ from a reader's session:
#   - evolve, resume and tune get `--time 2s` in place of their own time;
#   - the commands in SKIPS, and the Slurm script (a `bash` block), are listed and not run;
#   - `prepare` makes the files that a page has its reader save, download or bring along.
set -uo pipefail
prefix=$(realpath "${1:?name the prefix that redbreed is installed under}")
manual=$prefix/share/doc/redbreed
# shellcheck source=tests/support/mpirun.sh
source "$(dirname "$0")/../support/mpirun.sh"
unset REDBREED_DATA XDG_CACHE_HOME

# A pattern, a tab, and the reason.
SKIPS='^(./quickstart.sh|make |.ci/run)	it works on the source tree
tests/(bench|data)/	it is a benchmark or a tool of the source tree
^(sudo |apt |systemctl |loginctl )	it changes the machine
^(curl|wget) 	it needs the network
^(sbatch|srun|scancel) 	it needs a cluster'

# block PAGE LANGUAGE: the first such block.
block() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{ /^\`\`\`\$/q; /^\`\`\`/!p; }" "$manual/$1"; }

prepare() {
    local hills=$prefix/share/redbreed/hills
    case $1 in
    docs/blueprints.md | docs/tuning.md) block "$1" redcode >dwarf.red ;;
    docs/sweeping.md) block docs/tuning.md redcode >dwarf.red ;;
    docs/settings.md) block "$1" ini >tiny.conf ;;
    docs/core-war.md) tar -czf 94.tar.gz -C "$hills" 94nop ;;
    docs/recipes.md)
        (cd "$hills" && tar -cz tiny/{oneshot-*-2,stone*,silk}.red) >archive.tar.gz
        cp "$hills"/tiny/stone.red mine.red
        ;;
    docs/long-jobs.md)
        mkdir todays-hill new-ideas
        cp "$hills"/94nop/s*.red todays-hill
        cp "$hills"/94nop/vampire.red new-ideas
        ;;
    esac
}

# script_of PAGE: prints the page's commands, and writes those that it leaves out to `skipped`.
script_of() {
    SKIPS=$SKIPS awk '
        BEGIN { count = split(ENVIRON["SKIPS"], skips, "\n") }
        /^```/ {
            language = language == "" ? substr($0, 4) " " : ""
            if (language == "bash ") print "the script at line " NR ": it needs a cluster" >"skipped"
            next
        }
        language != "sh " { next }
        { command = command $0 }
        sub(/\\$/, "", command) { next }
        {
            for (i = 1; i <= count; i++) {
                split(skips[i], skip, "\t")
                if (command !~ skip[1]) continue
                sub(/ +#.*/, "", command)
                print command ": " skip[2] >"skipped"
                command = ""
            }
            if (command != "") print command
            command = ""
        }' "$manual/$1"
}

# The links that lead to no installed file. Those into seeds/ and results/ are for the source tree.
broken_links() {
    local page target
    while IFS=: read -r page target; do
        [[ -e $manual/$(dirname "$page")/${target#](} ]] || echo "# $page: ${target#](}"
    done < <(cd "$manual" && grep -roE --include='*.md' '\]\([a-zA-Z./-]+\.(md|png|c)' . |
        grep -vE '(seeds|results)/')
}

write_wrappers() {
    mkdir "$1"
    cat >"$1/redbreed" <<'WRAPPER'
#!/bin/bash
arguments=()
while (($# > 0)); do
    if [[ $1 == --time ]]; then shift; else arguments+=("$1"); fi
    shift
done
[[ ! ${arguments[0]} =~ ^(evolve|resume|tune)$ ]] || arguments+=(--time 2s)
exec "$HOME/.local/bin/redbreed" "${arguments[@]}"
WRAPPER
    # This mpirun keeps to the one machine. The page's own --bind-to stands.
    local launcher
    launcher=$(printf '%q ' "${MPIRUN[@]/#mpirun/$(command -v mpirun)}")
    printf '#!/bin/bash\nexec %s"$@"\n' "${launcher/--bind-to none /}" >"$1/mpirun"
    chmod +x "$1"/*
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
write_wrappers "$scratch/bin"
ln -s "$prefix" "$scratch/.local"
pages=("${@:2}")
((${#pages[@]} > 0)) || mapfile -t pages < <(cd "$manual" && grep -rl '^```sh$' --include='*.md' . |
    cut -c3- | sort)
((${#pages[@]} > 0)) || { echo "Bail out! $manual has no examples" && exit 1; }

echo "1..$((${#pages[@]} + 1))"
status=0
for i in "${!pages[@]}"; do
    page=${pages[i]} start=$SECONDS
    mkdir -p "$scratch/$i/work" && cd "$scratch/$i" && : >skipped || exit 1
    if script_of "$page" >script && (cd work && prepare "$page" &&
        HOME=$scratch PATH=$scratch/bin:$PATH bash -eux -o pipefail ../script) >log 2>&1 </dev/null; then
        echo "ok $((i + 1)) $page: $(wc -l <script) lines, $((SECONDS - start)) s"
    else
        status=1
        echo "not ok $((i + 1)) $page"
        tac log | sed '/^+ /q' | tac | sed -n '1,20s/^/# /p'
    fi
    sed 's/^/# not run: /' skipped
done
broken=$(broken_links)
echo "${broken:+not }ok $((${#pages[@]} + 1)) every link leads to an installed file"
[[ -z $broken ]] || { echo "$broken" && status=1; }
exit $status
