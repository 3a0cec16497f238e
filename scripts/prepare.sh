# Shared by the scripts in this folder: each function makes one thing ready, and is quick when it is.
# On Windows they run in Git Bash.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

BUILD_PACKAGES=(
  build-essential pkg-config cmake python3-venv libwebkit2gtk-4.1-dev libayatana-appindicator3-dev
  librsvg2-dev libasound2-dev libxdo-dev fonts-noto-cjk
)
TEST_PACKAGES=(
  ffmpeg webkit2gtk-driver xvfb xauth dbus-x11 pulseaudio pulseaudio-utils libasound2-plugins
  imagemagick playerctl xdotool python3-gi gir1.2-gtk-3.0 openssl espeak-ng
)

step() { printf '\n==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Windows has a `python3` that only opens its store, so each name is tried rather than looked up.
system_python() {
  local name
  for name in python3 python py; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$name" "$@"
      return
    fi
  done
  fail "Python 3.11 or newer is needed: https://www.python.org/downloads/"
}

debian_packages() {
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  step "Installing system packages: ${missing[*]}"
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

system_packages() {
  has cargo || fail "Rust 1.95 or newer is needed: https://rustup.rs"
  if has apt-get; then
    debian_packages "${BUILD_PACKAGES[@]}"
    return
  fi
  case $(uname -s) in
    Darwin)
      xcode-select -p >/dev/null && has cmake ||
        fail "install the build tools: xcode-select --install && brew install cmake"
      ;;
    Linux)
      has cmake && has c++ && pkg-config --exists webkit2gtk-4.1 alsa librsvg-2.0 ||
        fail "install the build tools and libraries.
  Fedora: sudo dnf install gcc-c++ cmake webkit2gtk4.1-devel libappindicator-gtk3-devel librsvg2-devel alsa-lib-devel libxdo-devel
  Arch:   sudo pacman -S --needed base-devel cmake webkit2gtk-4.1 libayatana-appindicator librsvg alsa-lib xdotool"
      ;;
    *)
      has cmake || fail "install the build tools:
  winget install Kitware.CMake
  winget install Microsoft.VisualStudio.2022.BuildTools --override '--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended'"
      ;;
  esac
}

test_packages() {
  if has apt-get; then
    debian_packages "${TEST_PACKAGES[@]}"
  else
    has ffmpeg || fail "the tests make their audio with ffmpeg: brew install ffmpeg, winget install Gyan.FFmpeg, or your distribution's package"
  fi
}

interface() {
  has npm || fail "Node.js 20.19 or newer is needed: https://nodejs.org"
  if [[ ! ui/node_modules/.package-lock.json -nt ui/package-lock.json ]]; then
    step "Installing npm packages"
    npm --prefix ui ci
  fi
  step "Building the interface"
  npm --prefix ui run build
}

# Cargo merges features over whatever it is asked to build. Always asking for the whole workspace
# keeps them the same, so that running and testing share their compiled dependencies.
programs() {
  step "Building Segue (the first build takes about ten minutes)"
  cargo build --locked --workspace --bins --tests
}

models() {
  step "Fetching ONNX Runtime and the models"
  "$TARGET/debug/segue" setup "$@"
}

# Neo4j is fetched through Maven, and runs on Java.
neo4j_packages() {
  has apt-get || return 0
  has java || debian_packages default-jre-headless
  has mvn || debian_packages maven
}

# Puts the tools of a requirements file on the PATH, in an environment of their own.
python_tools() {
  local requirements=$1 environment=$TARGET/python/$2 bin=bin
  [[ $OSTYPE != msys* && $OSTYPE != cygwin* ]] || bin=Scripts
  if ! cmp -s "$requirements" "$environment/requirements.txt"; then
    step "Installing $requirements"
    system_python -m venv --clear "$environment"
    "$environment/$bin/python" -m pip install --quiet -r "$requirements"
    cp "$requirements" "$environment/requirements.txt"
  fi
  PATH=$(cd "$environment/$bin" && pwd):$PATH
}

TARGET=${CARGO_TARGET_DIR:-$PWD/target}
