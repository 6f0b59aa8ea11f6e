#!/bin/sh
# Compares the rule engine with Perl. Usage: perl_rules.sh RULE_TOOL
# SEED and ROUNDS in the environment choose other random cases, or more of them.
set -eu

tool=${1:?usage: perl_rules.sh RULE_TOOL}
seed=${SEED:-1}
rounds=${ROUNDS:-4000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
LC_ALL=C
export LC_ALL

cat >"$work/rules" <<'END'
s/version[0-9]+/versionN/
s/T\.[0-9]+/T.N/
s/\.(?:isra|part|constprop|cold)(\.\d+)?//g
s/\.llvm\.\d+$//
s/^(.*)::h[0-9a-f]{16}$/$1/
s/::h[[:xdigit:]]{16}\z/::hN/
s/'\d+$//
s/@.*//
s/\@+GLIBC_[\d.]+//
s/\$LT\$(.*?)\$GT\$/<\1>/g
s/<[^<>]*>/<>/g
s/<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>//g
s/\(.*\)( const)?$//
s/{lambda\(.*?\)#\d+}/{lambda}/g
s/{{closure}}/closure/
s/(\w+)::(\w+)/${2}_in_$1/g
s/\bSTD\b/[$&]/gi
s/\s+/ /g
s/[^\w-.]/_/g
s/\/home\/[^\/]+\//~\//
s#^/home/\w+/(old|new)/##
s|.*/||
s|old\|new|X|g
s,/\.\./,\,,g
s!\.(c|cc|cpp|rs)$!.\x41\t!
s{/version\d{1,2}/}{/v/}
s{\{(\w+)\}}{<$1>}
s[[aeiou]] [\[\]]g
s(\((\w+)\))<\<$1\>>
s<\<\w+\>>/T/g
s'@(\w)'$1\\\'@x'
END

cat >"$work/names" <<'END'
main
T.1234
inflate_fast.isra.0.cold
parse.llvm.8812734
walk'2
memcpy@@GLIBC_2.14
core::ptr::drop_in_place::h0123456789abcdef
_$LT$alloc..vec..Vec$LT$T$GT$$GT$::drop::{{closure}}
std::map<int, std::vector<char>  >::find(int const&) const
run(int)::{lambda(char)#12}::operator()(char)
/home/ann/old/version12/src/../lib/café.cpp

END

# Prints three lines a case: its kind, the expression and the text, and what Perl makes of them.
# shellcheck disable=SC2016 # the dollars are Perl's
perl -e '
    my ($seed, $rounds, $rule_file, $name_file) = @ARGV;
    $SIG{__WARN__} = sub { };
    sub lines { open my $in, "<", $_[0] or die; chomp(my @all = <$in>); @all }
    sub below { $seed = $seed * 16807 % 2147483647; int($seed / 7) % $_[0] }
    sub pick { $_[below(scalar @_)] }
    sub some { my ($most, @parts) = @_; join "", map { pick(@parts) } 1 .. below($most + 1) }

    sub judge {
        my ($kind, $expression, @texts) = @_;
        my $pattern = substr $expression, 1;
        my $run = $expression =~ /^m/ ? sub { $_ = /(?:$pattern)/ ? 1 : 0 }
                                      : eval "sub { $expression }";
        for my $text (@texts) {
            local $_ = $text =~ tr/\r/\n/r;
            my $answer = $run && eval { $run->(); 1 } ? "=" . tr/\n/\r/r : "!";
            print "$kind\n$expression\t$text\n$answer\n";
        }
    }

    # Perl can keep what a group caught on a path that failed. So the replacement leaves out the
    # groups that lie on an optional path inside a loop, as in s/(?:(\d)x|\dy)+/$1/.
    my ($groups, @safe);
    sub piece {
        my ($depth, $looped, $unsure) = @_;
        return pick(qw{^ (?:$) \b \B \A \z \Z}) if below(10) == 0;
        my $count = below(2) ? "" : pick(qw(* + ? * + ? {2}), "{0,2}", "{1,3}", "{2,}");
        my $lazy = $count && below(3) == 0 ? "?" : "";
        return pick(qw{a a a b b c A . [ab] [^a] [b-c] \w \W \d \D \s \S}) . "$count$lazy"
            if $depth == 0 || below(5) < 3;
        $unsure ||= $looped && $count;
        my $captures = below(3);
        $groups++ if $captures;
        push @safe, $groups if $captures && !$unsure;
        ($captures ? "(" : "(?:") . branches($depth - 1, $looped || $count, $unsure)
            . ")$count$lazy";
    }
    sub branches {
        my ($depth, $looped, $unsure) = @_;
        my $count = pick(1, 1, 1, 2, 2, 3);
        $unsure ||= $looped && $count > 1;
        join "|", map { join "", map { piece($depth, $looped, $unsure) } 1 .. below(4) }
            1 .. $count;
    }
    sub texts { map { some(8, qw{a a a b b c A 1}, " ", "\r") } 1 .. 3 }

    my @names = lines($name_file);
    judge("same", $_, @names) for lines($rule_file);

    my $bytes = join "", map { chr } 1 .. 9, 11 .. 255;
    for my $name (qw{alnum alpha ascii blank cntrl digit graph lower print punct space upper
                     word xdigit}) {
        judge("same", $_, $bytes) for map { ("s/[[:$name:]]//$_", "s/[[:^$name:]]//$_") } qw{g gi};
    }

    for (1 .. $rounds) {
        ($groups, @safe) = (0);
        my $pattern = branches(3, 0, 0) || "a";
        my $uses = join ",", "\$&", map { "\${$_}" } @safe;
        judge("same", "s/$pattern/<$uses>/" . pick("", "g", "g", "gi"), texts());
        judge("same", "m$pattern", texts()) if below(4) == 0;
    }

    # Jumbled syntax may be refused, but never misread.
    my @signs = (split(//, q{aab1-^$.*+?|()[]{},:@&/#<> }), "\x27",
                 map { "\\$_" } split //, q{\\/|{}[]()$@.-dwb1n});
    for (1 .. $rounds) {
        my ($open, $close) = split //, pick(qw(// // // || {} [] <> .. @@ $$ -- ++), "()", "##",
                                            "\x27\x27");
        # A stray delimiter would leave the rest of the rule to be run as code.
        my $inside = sub { grep { /^\\/ || !/[\Q$open$close\E]/ } @_ };
        my @members = $inside->(qw{a c 1 - - ^ ] . \d \w \] [:alpha:]});
        my $class = below(3) ? "" : "[" . some(5, @members) . "]";
        my $old = ($open =~ /[.(]/ ? "" : pick("", "(.)")) . $class . some(4, $inside->(@signs));
        my $new = some(3, $inside->(@signs, qw{$1 $& ${1} ->}));
        my $rule = "s$open$old$close" . ($open eq $close ? "" : $open) . "$new${close}g";
        judge("same-or-refused", $rule, some(12, @signs) . "ab1-c.");
    }
' "$seed" "$rounds" "$work/rules" "$work/names" >"$work/perl"

awk 'NR % 3 == 2' "$work/perl" | "$tool" >"$work/ours"

awk -v ours="$work/ours" '
    NR % 3 == 1 { kind = $0 }
    NR % 3 == 2 { question = $0 }
    NR % 3 == 0 {
        if ((getline answer <ours) <= 0) answer = "nothing"
        if (answer == $0 || (kind == "same-or-refused" && answer ~ /^!/)) passed++
        else if (++failed <= 20) printf "FAIL %s\n  perl %s\n  ours %s\n", question, $0, answer
    }
    END {
        printf "perl-rules: %d passed, %d failed\n", passed, failed
        exit failed > 0 || passed == 0
    }
' "$work/perl"
