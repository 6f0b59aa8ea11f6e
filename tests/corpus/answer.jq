# Ways to look at cgdelta's JSON. A lone figure is that of the first event shown.

def lead: first(.[]?) // null;
def sides: "\(.base | lead) \(.cand | lead)";
def brief: "\(.name) \(.status) \(.delta | lead)";
def briefs: map(brief) | join(", ");
def costs: [.rows[] | "\(.name) \(.base | lead)"] | sort | join(", ");
def named($ending): .rows[] | select(.name // "" | endswith($ending));
def renamed: [.rows[] | select(.status == "renamed")];
def is_address: .name | startswith("0x");
def figures(field): .rows[] | "\(.name)\t\([field[]] | map(tostring) | join("\t"))";

def address:
    ltrimstr("0x") | explode
    | reduce .[] as $digit (0; . * 16 + $digit - (if $digit > 57 then 87 else 48 end));

def balanced:
    [.events[] as $event
     | ([.rows[], .hidden, .unlisted | .delta[$event]] | add) == .total.delta[$event]]
    | all;

# For within_bounds.awk. A name that was dropped or cut is left empty.
def bounds:
    .events[] as $event | .rows[]
    | (if .name == null or .shortened then "" else "\(.name) \(.object // "")" end) as $name
    | "\($event)\t\($name)\t\(.status)\t\(.base[$event])\t\(.cand[$event])"
      + "\t\(.slack.base[$event] // 0)\t\(.slack.cand[$event] // 0)";
