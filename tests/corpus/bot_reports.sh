#!/bin/sh
# The texts that a CI bot posted, against the answers in reports/README.md.
. tests/corpus/common.sh

read_text() {
    compare <"$corpus/reports/$1"
    compared=$1
    expect balanced true
    expect .exact false
}

read_text pair-unchanged.txt
expect '.total | sides' '999071 999071'
expect '.rows | length' 0
expect '.unlisted | sides' '9533 9533'

read_text pair-flat-faster.txt
expect '.total | sides' '3292980 3288629'
expect '.rows | length' 10
expect '.rows[:2] | briefs' \
    '__ecp_nistz256_mul_montq changed -2624, __ecp_nistz256_sqr_montq changed -750'
expect '.unlisted | sides' '32861 32846'

read_text pair-flat-shifted.txt
expect '.total | sides' '2178146 2178777'
expect 'renamed | length' 8
expect 'renamed | map((.name | address) - (.was | address)) | unique[]' $((0x2cc0))
expect 'renamed | map(.delta.Ir) | unique[]' 0
expect 'named("::process_common") | sides' '335 599'
expect 'named("::with_certified_key") | sides' '939 1165'
expect 'named("::hkdf_expand_label_aead_key") | .status + " " + sides' 'uncertain 0 356'
expect 'named("AeadKey::with_length") | .status + " " + sides' 'uncertain 192 0'
expect 'named("_rjem_sdallocx") | brief' '_rjem_sdallocx uncertain 138'
expect '.unlisted | sides' '21723 21666'
compare --no-renames "$corpus/reports/pair-flat-shifted.txt"
expect '[.rows[] | select(is_address) | .delta.Ir] | [length, min, max] | @sh' '16 -328193 328193'

read_text diff-renames.txt
expect '.total.delta.Ir' -1327
expect '.rows[:2] | briefs' "rustls::msgs::persist::Tls13ClientSessionValue::new changed 10540, \
rustls::record_layer::RecordLayer::decrypt_incoming changed 9611"
expect '[named("::take_tls13_ticket") | .status, .delta.Ir] | join(" ")' 'renamed 1358'
expect '.unlisted.delta.Ir' 5
expect 'renamed[] | select(.name | endswith("::HandshakePayload>")) | .was + " \(.delta.Ir)"' \
    'core::ptr::drop_in_place<rustls::msgs::handshake::HandshakeMessagePayload> 0'
compare --no-renames "$corpus/reports/diff-renames.txt"
expect '[.rows[:4][].delta.Ir] | sort | @sh' '-13640 -10584 10584 13640'
query '.rows[:4][].name' | sort >moved
compare "$corpus/reports/diff-renames.txt"
query 'renamed[] | select(.delta.Ir == 0 and .was == (.name | gsub("handy::cache"; "handy")))
       | .name, .was' | sort | comm -12 - moved >paired
check "diff-renames.txt: the top four rows are one module move" same_table moved paired

read_text diff-flat.txt
expect '.total.delta.Ir' 180
expect '.rows | length' 21
expect '.rows[0] | brief' 'rustls::server::hs::ExpectClientHello::with_certified_key changed -124'
expect 'renamed | length' 0

finish_corpus bot-reports
