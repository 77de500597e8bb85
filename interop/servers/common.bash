# Sourced by each server script. Turns its arguments into $port and $work, and names its
# directory in the cache, $cache.

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# The bound leaves room for the ports above PORT that some servers also take.
if [[ $# -ne 2 || ! $1 =~ ^[1-9][0-9]{0,4}$ ]] || (($1 > 65533)); then
  die "usage: $0 PORT WORKDIR"
fi

mkdir -p -- "$2"
# shellcheck disable=SC2034
port=$1 work=$(realpath -- "$2")
cache=$(realpath -m -- "${XDG_CACHE_HOME:-$HOME/.cache}/schemactl-interop/${0##*/}")

# install_once VERSION COMMAND...: runs COMMAND in an empty directory that then becomes $home.
# The rename keeps an interrupted install from passing for a finished one.
install_once() {
  home=$cache/$1
  shift
  [[ -d $home ]] && return
  mkdir -p "$cache"
  local staging
  staging=$(mktemp -d "$home.XXXXXX")
  (
    trap 'rm -rf "$staging"' EXIT
    cd "$staging" || exit
    "$@"
    # A concurrent install may have finished first.
    mv -T "$staging" "$home" || [[ -d $home ]]
  )
}

# maven_dependency GOAL ARG...: the plugin is pinned because its default varies with Maven.
maven_dependency() {
  mvn --batch-mode --quiet "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:$1" \
    -DoutputDirectory="$PWD" "${@:2}"
}

unpack_apicurio() {
  maven_dependency copy -Dartifact="io.apicurio:apicurio-registry-app:$1:tar.gz:all"
  tar -xzf "apicurio-registry-app-$1-all.tar.gz"
  rm "apicurio-registry-app-$1-all.tar.gz"
}

# find_java MAJOR: prints a java of at least that version, which the default one may not be.
find_java() {
  local java major
  for java in "${JAVA_HOME:-}/bin/java" "$(command -v java)" /usr/lib/jvm/*/bin/java; do
    [[ -x $java ]] || continue
    major=$("$java" -version 2>&1 | sed -n 's/.* version "\([0-9]*\).*/\1/p')
    if ((${major:-0} >= $1)); then
      echo "$java"
      return
    fi
  done
  die "needs Java $1 or later; set JAVA_HOME"
}
