// A program to refactor: see ../refactorings.sh. Lines that end in a tag are edited there.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace depot {

struct Parcel {
    std::string label;
    int weight;
    int zone;
};

struct Route {
    std::vector<int> stops;
    long length() { return std::accumulate(stops.begin(), stops.end(), 0L); }
};

struct Tariff {
    virtual ~Tariff() = default;
    virtual long price(const Parcel &parcel) const = 0;
};

struct Flat : Tariff {
    long price(const Parcel &parcel) const override { return 300 + parcel.zone; }
};

struct Banded : Tariff {
    std::map<int, long> bands{{10, 100}, {50, 400}, {1000, 900}};
    long price(const Parcel &parcel) const override { return bands.lower_bound(parcel.weight)->second; }
};

template <class Item> class Shelf {
    std::deque<Item> items;

  public:
    void put(Item item) { items.push_back(std::move(item)); }
    bool is_bare() { return items.empty(); }
    Item take()
    {
        Item item = std::move(items.front());
        items.pop_front();
        return item;
    }
};

std::vector<Parcel> receive(int count)
{
    std::vector<Parcel> parcels;
    for (int at = 0; at < count; at++)
        parcels.push_back({"parcel-number-" + std::to_string(at * 7919 % 1000), at * 31 % 97, at % 7});
    return parcels;
}

long checksum(const std::string &text)
{
    long sum = 0;
    for (char byte : text)
        sum = sum * 31 % 1000003 + byte;
    return sum;
}

long parity(const std::string &text)
{
    return std::count_if(text.begin(), text.end(), [](char byte) { return byte & 1; });
}

long rank(std::vector<Parcel> &parcels)
{
    // ranking
    std::sort(parcels.begin(), parcels.end(), [](const Parcel &a, const Parcel &b) { return a.label < b.label; });
    long sum = parcels[0].weight;
    std::stable_sort(parcels.begin(), parcels.end(), [](const Parcel &a, const Parcel &b) { return a.zone < b.zone; });
    std::partial_sort(parcels.begin(), parcels.begin() + 20, parcels.end(), [](const Parcel &a, const Parcel &b) { return a.weight > b.weight; });
    return sum + parcels[0].zone;
}

std::unordered_map<int, Route> plan(const std::vector<Parcel> &parcels)
{
    std::unordered_map<int, Route> routes;
    for (const Parcel &parcel : parcels)
        routes[parcel.zone].stops.push_back(parcel.weight);
    return routes;
}

long bill(const std::vector<Parcel> &parcels)
{
    std::vector<std::shared_ptr<Tariff>> tariffs{std::make_shared<Flat>(), std::make_shared<Banded>()};
    std::map<std::string, Parcel> by_label;
    long sum = 0;
    for (const Parcel &parcel : parcels) {
        by_label.emplace(parcel.label, parcel);
        sum += tariffs[parcel.weight % 2]->price(parcel);
        sum += checksum(parcel.label); // replaced
    }
    return sum + by_label.size();
}

long dispatch(const std::vector<Parcel> &parcels)
{
    Shelf<Parcel> shelf;
    Shelf<Route> done;
    std::set<int> zones;
    long sum = 0;
    std::vector<std::function<void(const Parcel &)>> hooks;
    // hooks
    hooks.push_back([&](const Parcel &parcel) { zones.insert(parcel.zone); });
    hooks.push_back([&](const Parcel &parcel) { sum += parcel.weight; });
    hooks.push_back([&](const Parcel &parcel) { done.put(Route{{parcel.zone}}); });
    for (const Parcel &parcel : parcels)
        shelf.put(parcel);
    while (!shelf.is_bare()) {
        const Parcel parcel = shelf.take();
        for (auto &hook : hooks)
            hook(parcel);
    }
    return sum + zones.size() + done.take().length();
}

} // namespace depot

int main()
{
    auto parcels = depot::receive(500);
    long sum = depot::rank(parcels) + depot::bill(parcels) + depot::dispatch(parcels);
    for (auto &entry : depot::plan(parcels))
        sum += entry.second.length();
    std::printf("%ld\n", sum);
}
