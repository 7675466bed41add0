# Makes an environment at $2 for the Python at $1, with $TOOLS in it. Portwright appends the command for the project.
set -e
runtime=$1 environment=$2 for_builds=
find "$environment" -mindepth 1 -delete

if [ -n "$VIRTUAL_ENV" ]; then
    export UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never UV_NO_PROGRESS=1
    # uv cannot compile for 3.6.
    if "$runtime" -c 'import sys; sys.exit(sys.version_info < (3, 7))'; then export UV_COMPILE_BYTECODE=1; fi
    uv venv --quiet --relocatable --no-project --allow-existing --python "$runtime" "$environment"
    add() { env -u PYTHONPATH uv pip install $for_builds "$@"; }
else
    # uv refuses 2.7, which has no venv either. PYTHONUSERBASE sends pip's --user to the environment.
    export PIP_USER=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_WARN_SCRIPT_LOCATION=0 PIP_PROGRESS_BAR=off
    mkdir "$environment/bin"
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$runtime" >"$environment/bin/python"
    chmod +x "$environment/bin/python"
    # From elsewhere, since a module of the project could hide one that pip needs.
    add() { env -u PYTHONPATH "$runtime" -c 'import runpy, sys; del sys.path[0]; runpy.run_module("pip", run_name="__main__")' install "$@"; }
fi
if [ -n "$ARCHIVED_TOOLS" ]; then
    tar -xf "$ARCHIVED_TOOLS" -C "$environment"
else
    add $TOOLS
    # From 3.12 an environment has no setuptools, so only setup.py may see ours.
    if [ -n "$SETUP_TOOLS" ]; then add --target "$environment/for-setup" $SETUP_TOOLS; fi
fi
# These hold for the project's requirements, and not for our tools.
if [ -s "$CONSTRAINTS" ]; then export UV_CONSTRAINT="$CONSTRAINTS"; fi
if [ -n "$AS_OF" ]; then
    export UV_EXCLUDE_NEWER="$AS_OF"
    # uv builds a source package only with a setuptools from 2019 on.
    if [ "${AS_OF%%-*}" -lt 2020 ]; then for_builds="--exclude-newer-package setuptools=2020-01-01 --exclude-newer-package wheel=2020-01-01"; fi
fi

# Installs as much of a list as it can, and records each failure as a trial of the ability $2.
add_each() {
    if [ ! -s "$1" ] || add -r "$1"; then return; fi
    # Options such as an index's address hold for every line.
    grep -E '^(--[^e]|--extra|-[if])' "$1" >"$HOME/options" || true
    grep -vxFf "$HOME/options" "$1" | while read -r requirement; do
        { cat "$HOME/options"; printf '%s\n' "$requirement"; } >"$HOME/one"
        add -r "$HOME/one" </dev/null >"$HOME/said" 2>&1 ||
            python -m portwright_requirements --failed "$2" "$requirement" "$HOME/said" >>"$environment/trials"
        cat "$HOME/said"
    done
}

install_requirements() {
    unset UV_COMPILE_BYTECODE
    python -m portwright_requirements "$HOME/required" "$HOME/listed" "$HOME/optional"
    if grep -q '^[^-]\|^-e' "$HOME/required"; then add -r "$HOME/required"; fi
    # What is installed below may bring it, but not to the project's users.
    if [ -n "$SETUP_TOOLS" ] && ! python -Ic 'import setuptools' 2>/dev/null; then : >"$environment/lacks-setuptools"; fi
    add_each "$HOME/listed" installs
    # Lists for developers name tools for documents and releases too, which need not install for the tests to run.
    add_each "$HOME/optional" installs-for-developers
    if [ -n "$VIRTUAL_ENV" ]; then
        # An old tox, say, takes pluggy back to a release with which our pytest cannot start.
        if [ -z "$UPGRADED_TOOLS" ] && ! python -Ic 'import pytest' 2>/dev/null; then
            (unset UV_CONSTRAINT UV_EXCLUDE_NEWER; for_builds=; add $TOOLS)
        fi
        python -I "${0%/*}/portwright_bytecode.py" </dev/null >/dev/null 2>&1 || true
    fi
}
