# Unions, blocks, exceptions, Int128, and sizes that are constant expressions.
record Tagged, tag : Int8, wide : Int128

items = [Tagged.new(1, 2), "text", 2.5]
begin
  items.each { |item| raise "a float" if item.is_a?(Float64) }
rescue error
  puts "#{error.message} #{sizeof(Tagged)}"
end
