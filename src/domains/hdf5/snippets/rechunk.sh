source=data.h5
target=data.fixed.h5
layout=/data:CHUNK=64x64
test ! -e "$target" && h5repack -l "$layout" "$source" "$target"
