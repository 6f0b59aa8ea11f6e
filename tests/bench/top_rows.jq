# One line of the table of sizes.sh: the input's rows against those of $truth.
.rows as $rows
| def is_named: . as $true | any($rows[]; .name == $true.name and .object == $true.object);
  def is_exact:
      . as $true | any($rows[]; .slack == null and .base == $true.base and .cand == $true.cand);
  def count(test): [$truth[0].rows[] | select(test)] | length;
  "| \($pair) | \($size) | \(count(is_named or is_exact)) | \(count(is_named))"
  + " | \(count(is_exact)) | \(if .exact then "yes" else "no" end) |"
