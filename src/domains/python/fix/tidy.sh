# Puts back the files that a trial set aside in $1: see recorder/whyslow/trial/guard.py.
put_back() {
  failed=0
  # Entries are named by the length of their path, so a folder comes after what it holds.
  for entry in $(ls -r "$1"); do
    entry=$1/$entry
    if path=$(readlink "$entry/path"); then
      if [ -L "$entry/copy" ]; then
        rm -f "$path" && cp -P "$entry/copy" "$path"
      elif [ -e "$entry/copy" ]; then
        # Into the same inode, which other hard links may share.
        { [ ! "$path" -nt "$entry/copy" ] && cmp -s "$entry/copy" "$path"; } ||
          cp -p "$entry/copy" "$path"
      elif [ -d "$path" ] && [ ! -L "$path" ]; then
        rmdir "$path" 2>/dev/null || true
      else
        rm -f "$path"
      fi || { failed=1; continue; }
    fi
    rm -rf "$entry"
  done
  return $failed
}

trap '' HUP INT TERM
scratch=$2
if [ "$1" = between-trials ]; then
  put_back "$scratch/aside"
  exit
fi

# whyslow holds the other end of standard input, so this waits until it ends, however it ends.
while read -r line; do group=$line; done
if [ -n "$group" ]; then
  kill -s KILL -- "-$group" "$group" 2>/dev/null
  for _ in 1 2 3 4 5 6 7 8 9 10; do kill -s 0 -- "-$group" 2>/dev/null && sleep 0.05; done
fi
# A copy that could not be put back is the only one there is.
put_back "$scratch/aside" && chmod -R u+rwX "$scratch" && rm -rf "$scratch"
