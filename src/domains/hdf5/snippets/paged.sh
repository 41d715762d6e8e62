source=data.h5
target=data.fixed.h5
test ! -e "$target" && h5repack -S PAGE -G 1048576 "$source" "$target"
