# shellcheck shell=bash
# ./x publish: gives a repository on GitHub its signing key and its site, and starts their first builds.

# Not in the cache: without this key, no later build can update the app.
KEY_FOLDER=${XDG_DATA_HOME:-$HOME/.local/share}/uttt/release-key

# In a fork, gh would choose the repository that it was forked from.
own_repository() {
  local url
  url=$(git remote get-url origin 2>/dev/null) || true
  [[ $url =~ github\.com[:/]([^/]+/[^/]+)/?$ ]] || fail "this is no clone from GitHub: give the repository, as ./x publish OWNER/NAME"
  echo "${BASH_REMATCH[1]%.git}"
}

make_release_key() (
  umask 077
  mkdir -p "$KEY_FOLDER"
  cd "$KEY_FOLDER" || exit
  trap 'rm -f new.pem new.crt new.keystore' EXIT
  openssl rand -hex 24 >password
  openssl req -x509 -newkey rsa:4096 -nodes -days 20000 -subj "/CN=Ultimate Tic-Tac-Toe" -keyout new.pem -out new.crt 2>/dev/null
  openssl pkcs12 -export -name uttt -inkey new.pem -in new.crt -passout file:password -out new.keystore
  mv new.keystore release.keystore
)

set_key_secrets() {
  local repository=$1 secrets
  secrets=$(gh secret list --repo "$repository" --json name --jq '.[].name')
  if grep -qx UTTT_KEYSTORE_BASE64 <<<"$secrets"; then
    say "$repository has a signing key already. It is kept, since phones accept updates only with that one."
    return
  fi
  [[ -f $KEY_FOLDER/release.keystore ]] || make_release_key
  gh secret set UTTT_KEYSTORE_PASSWORD --repo "$repository" <"$KEY_FOLDER/password"
  gh secret set UTTT_KEY_ALIAS --repo "$repository" <<<uttt
  # Last, so that a run that was cut short is done again.
  base64 <"$KEY_FOLDER/release.keystore" | gh secret set UTTT_KEYSTORE_BASE64 --repo "$repository"
  say "The signing key is in $KEY_FOLDER. Keep a copy: GitHub does not give it back."
}

turn_on_pages() {
  local method=POST
  if gh api "repos/$1/pages" --silent 2>/dev/null; then method=PUT; fi
  gh api "repos/$1/pages" --silent --method $method --field build_type=workflow
}

publish() {
  local repository=${1:-} workflow
  [[ $# -le 1 && $repository =~ ^([^/-][^/]*/[^/]+)?$ ]] || fail "usage: ./x publish [OWNER/NAME]"
  [[ -n $repository ]] || repository=$(own_repository)
  need_packages "GitHub's command line and OpenSSL" "has gh && has openssl" gh openssl
  gh auth token >/dev/null 2>&1 || gh auth login
  set_key_secrets "$repository"
  turn_on_pages "$repository"
  for workflow in site.yml android.yml; do
    gh workflow run $workflow --repo "$repository" ||
      fail "open https://github.com/$repository/actions, enable the workflows there, and run this again"
  done
  say "Once https://github.com/$repository/actions is green, the game is at"
  gh api "repos/$repository/pages" --jq .html_url
}
