# Passes one event to the native binary: hook.sh HOST EVENT
#
# Finding that binary takes several processes, so it is done when a session starts. The binary then writes its own path
# into the launcher, and the other events go through that.

host=$1
event=$2
launcher=${DSH_HOME:-$HOME/.dsh}/steersman/bin/steersman

if [ "$event" != SessionStart ] && [ -f "$launcher" ]; then
  set -- hook "$host" --plugin
  . "$launcher"
fi

# What npm puts on the PATH is a script for Node. The binary lies in the same package.
native() {
  target=$(readlink -f "$1")
  case $target in
    */plugin/dist/cli.js)
      system=$(uname -sm | tr 'A-Z ' 'a-z-' | sed 's/x86_64/x64/; s/aarch64/arm64/')
      echo "${target%/plugin/dist/cli.js}/bin/$system/steersman"
      ;;
    *) echo "$1" ;;
  esac
}

for found in "$(command -v steersman)" "$launcher" "$HOME/.cargo/bin/steersman"; do
  [ -x "$found" ] || continue
  binary=$(native "$found")
  "$binary" --version >/dev/null 2>&1 </dev/null && exec "$binary" hook "$host" --plugin
done

advice='Steersman is not protecting this session: its program was not found. Install it with `npm install -g dsh-steersman.tgz` or `cargo install`, as its README says, so that `steersman` is on the PATH. Then start a new session.'
case $event in
  SessionStart | UserPromptSubmit) printf '{"systemMessage":"%s"}\n' "$advice" ;;
  *) echo "$advice" >&2 ;;
esac
