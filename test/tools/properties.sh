# Generated modules pass, round-trip and survive fmt. `make property` runs more, and asks LLVM too.
for release in 22 23; do
  python3 "$PROJECT/test/property/properties.py" "$LLVET" --release=$release --count=8 >"$work/.out"
  out_has 'hold for 8 of 8 modules'
done
