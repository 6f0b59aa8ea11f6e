#include "names/chain.h"

static cgd_chain spell_link(cgd_namer *namer, cgd_span link)
{
    const bool is_id = cgd_eat(&link, "(");
    cgd_span name = link;
    uint64_t number = 0;

    if (cgd_eat_number(&link, &number) != CGD_NUMBER || !cgd_is(link, is_id ? ")" : "")) {
        return CGD_NO_CHAIN;
    }
    if (is_id) {
        name = namer->host.recall(namer->host.context, number);
    } else if (namer->normalizes) {
        namer->traits |= CGD_DEEPER;
        return CGD_CHAIN_SPELT;
    }
    if (name.length == 0) {
        return name.text == NULL ? CGD_NO_CHAIN : CGD_CHAIN_LOST;
    }
    cgd_spell(&namer->spelling, cgd_span_of(namer->spelling.length > 0 ? "'" : ""));
    cgd_spell(&namer->spelling, name);
    return CGD_CHAIN_SPELT;
}

cgd_chain cgd_spell_chain(cgd_namer *namer, cgd_span text)
{
    cgd_chain chain = CGD_CHAIN_SPELT;

    while (text.length > 0 && chain == CGD_CHAIN_SPELT) {
        chain = spell_link(namer, cgd_eat_field(&text, '\''));
    }
    if (chain != CGD_CHAIN_SPELT) {
        cgd_hash_begin(&namer->spelling.hasher, CGD_FUNCTION);
        namer->spelling.length = 0;
        namer->traits = 0;
    }
    return chain;
}
