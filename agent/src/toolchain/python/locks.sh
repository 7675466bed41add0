# The commands that keep lock files true, for the Python at $runtime. Each is run in the project's folder.
unset PYTHONPATH UV_CONSTRAINT UV_EXCLUDE_NEWER
export UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never UV_NO_PROGRESS=1 PIPENV_VERBOSITY=-1
# Poetry and Pipenv lock for the Python of the active environment.
export VIRTUAL_ENV="$HOME/for-locks"
uv venv --quiet --no-project --allow-existing --python "$runtime" "$VIRTUAL_ENV"

tool() { uv tool run --quiet --python "$runtime" "$@"; }

uv_lock() { uv lock --python "$runtime" "$@"; }

# `upgrade` moves only what the Pipfile no longer allows, but does not see every change.
update_pipenv() { { tool pipenv upgrade --lock-only && tool pipenv verify; } || tool pipenv lock; }

# Compiles the list $1 from the arguments after it. Its pins and its heading stay, and its hashes are looked up again.
# $WANTED_RELEASES has the options for the releases that the branch is tested with.
compile() {
    list=$1
    shift
    sed -n '/^#/!q; p' "$list" >"$HOME/heading"
    sed -i -E '/^ *--hash=/d; s/ +--hash=[^ ]+//g; s/ *\\$//' "$list"
    uv pip compile --quiet --no-header --python "$runtime" --output-file "$list" $WANTED_RELEASES "$@" &&
        cat "$HOME/heading" "$list" >"$HOME/list" && cp "$HOME/list" "$list"
}

check_hashes() { uv pip install --quiet --no-deps --require-hashes --requirement "$1"; }
