#include "engine/catalog/files/project_reader.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/files/migration.h"
#include "engine/catalog/files/record_reader.h"

#include <fmt/format.h>

#include <cstdio>
#include <future>
#include <memory>
#include <utility>

namespace cuestack {
namespace {

constexpr const char* catalogBesideStacks = "catalog.json";

/// The file is there, as against missing, but its bytes cannot be had.
struct UnusableFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Catches a file of another kind, which would otherwise pass for a few odd stacks.
std::optional<std::string> whyNotStacks(const Json& root) {
    const auto holds = [&](const char* key, Json::Type type) {
        const Json* member = root.find(key);
        return member && member->type == type;
    };
    const auto holdsRecords = [&](const char* key) {
        return holds(key, Json::Type::Object) && std::ranges::any_of(root.find(key)->items, [](const Json& item) {
                   return item.type == Json::Type::Object;
               });
    };
    if (holds("cuestack", Json::Type::Number)) return "this is a whole project; only its stacks belong here";
    if (holds("banks", Json::Type::Array) || holdsRecords("stacks"))
        return fmt::format("this looks like a project, but it lacks the key \"cuestack\": {}", formatVersion);
    if (holds("steps", Json::Type::Array)) return "this is a scenario, not a project";
    if (holdsRecords("cues")) return "this is a bank file; open the project that lists it";
    return std::nullopt;
}

std::optional<Catalog> readStackRoot(const Json& root, RecordReader& reader, Shape shape = Shape::StackFile) {
    Catalog catalog;
    catalog.shape = shape;
    if (const auto reason = whyNotStacks(root))
        reader.fail(root, "", *reason);
    else
        reader.readRecords(kindOf<Stack>, root, catalog);
    catalog.comments = reader.takeComments(root);
    return reader.failed() ? std::nullopt : std::optional(std::move(catalog));
}

Dismissals readDismissals(const Json& object, RecordReader& reader) {
    Dismissals dismissals;
    if (!reader.expect(object, Json::Type::Object, object.key)) return dismissals;
    for (const Json& list : object.items)
        if (reader.expect(list, Json::Type::Array, object.key + ", " + list.key))
            for (const Json& item : list.items)
                if (reader.expect(item, Json::Type::String, object.key + ", " + list.key))
                    dismissals[list.key].insert(item.text);
    return dismissals;
}

class ProjectReader {
public:
    ProjectReader(const std::string& fileName, const FileSource& source, Threading threading)
        : fileName_(fileName), source_(source), threading_(threading) {}

    ReadProject read() {
        std::optional<Json> root = rootOf(parsed(load(fileName_, {.file = fileName_})));
        RecordReader reader(fileName_, result_.problems);
        if (root && reader.expect(*root, Json::Type::Object, "the file")) {
            if (root->find("cuestack")) {
                result_.isOlderFormat = migrateProject(*root, fileName_, result_.problems);
                result_.catalog = readProjectRoot(*root, reader);
            } else {
                migrateStackFile(*root, fileName_, result_.problems);
                result_.catalog = readStackRoot(*root, reader);
            }
            if (result_.catalog && result_.catalog->shape == Shape::StackFile) borrowCues(*result_.catalog);
        }
        return std::move(result_);
    }

private:
    struct JsonFile {
        std::string path;
        std::string text; ///< Until it is parsed.
        ParsedJson json;
        Problems problems;
    };

    /// `blame` says where to report a file that cannot be read at all.
    JsonFile load(const std::string& path, Problem blame) {
        JsonFile file{.path = path};
        try {
            file.text = source_(path);
            bytesRead_ += file.text.size();
        } catch (const std::runtime_error& error) {
            blame.message = fmt::format("cannot read {}: {}", path == fileName_ ? "it" : inQuotes(path), error.what());
            file.problems.push_back(std::move(blame));
        }
        return file;
    }

    static JsonFile parsed(JsonFile file) {
        if (file.problems.empty()) file.json = parseJson(std::exchange(file.text, {}), file.path, file.problems);
        return file;
    }

    std::optional<Json> rootOf(JsonFile file) {
        std::ranges::move(file.problems, std::back_inserter(result_.problems));
        return std::move(file.json.root);
    }

    static bool hasKnownVersion(const Json& version, RecordReader& reader) {
        if (version.type == Json::Type::Number && version.number > formatVersion)
            reader.fail(version, "cuestack",
                        fmt::format("format {} needs a newer Cuestack; this one reads up to {}", version.number,
                                    formatVersion));
        else if (version.type != Json::Type::Number || version.number != formatVersion)
            reader.fail(version, "cuestack", fmt::format("must be the number {}", formatVersion));
        return !reader.failed();
    }

    std::optional<Catalog> readProjectRoot(const Json& root, RecordReader& reader) {
        if (!hasKnownVersion(*root.find("cuestack"), reader)) return std::nullopt;
        Catalog catalog;
        for (const Json& member : root.items) {
            if (member.key == "banks")
                readBanks(member, reader, catalog);
            else if (member.key == "dismissed")
                catalog.dismissed = readDismissals(member, reader);
            else if (!reader.readProjectMember(member, catalog))
                catalog.unknown.push_back(withoutComments(member));
        }
        catalog.comments = reader.takeComments(root);
        dropNeedlessMarks(catalog);
        return reader.failed() || hasTooManyCues_ ? std::nullopt : std::optional(std::move(catalog));
    }

    /// One for each bank. All are read before any is parsed, so that a project over the limit costs no parsing.
    std::optional<std::vector<JsonFile>> loadBankFiles(const Json& array, RecordReader& reader) {
        Problems givenLater;
        RecordReader quiet(fileName_, givenLater);
        std::vector<JsonFile> files;
        for (const Json& item : array.items) {
            const Bank bank = quiet.readBank(item);
            const Problem blame{.file = fileName_, .line = bank.line.number, .place = "bank " + inQuotes(bank.name)};
            files.push_back(bank.file ? load(*bank.file, blame) : JsonFile());
            if (bytesRead_ <= limits::projectBytes) continue;
            reader.fail(
                item, blame.place,
                fmt::format("with its file, the project is over the limit of {} MiB", limits::projectBytes >> 20));
            return std::nullopt;
        }
        return files;
    }

    void readBanks(const Json& array, RecordReader& reader, Catalog& catalog) {
        if (!reader.expectAtMost(array, Json::Type::Array, kindOf<Bank>.limit, "banks", "banks")) return;
        std::optional<std::vector<JsonFile>> loaded = loadBankFiles(array, reader);
        if (!loaded) return;
        std::set<std::string> names;
        std::set<std::string> files{foldCase(fileName_)};
        BankId pendingBank{};
        std::function<JsonFile()> pending;
        const auto readPending = [&] {
            if (pending && !hasTooManyCues_)
                catalog.banks.update(pendingBank, [&](Bank& bank) {
                    readBankFile(pendingBank, bank, std::exchange(pending, {})(), catalog);
                });
        };
        for (const Json& item : array.items) {
            if (hasTooManyCues_) return;
            Bank bank = reader.readBank(item);
            bank.rank = static_cast<int>(catalog.banks.size());
            const BankId id = catalog.banks.nextId();
            const std::string place = "bank " + inQuotes(bank.name);
            if (!bank.name.empty() && !names.insert(foldCase(bank.name)).second)
                reader.fail(item, place, "another bank has this name");
            else if (bank.file &&
                     !files.insert(foldCase(pathToUtf8(pathFromUtf8(*bank.file).lexically_normal()))).second)
                reader.fail(item, place, inQuotes(*bank.file) + " already holds the project or another bank");
            else if (bank.file) {
                auto next = parsedLater(std::move(loaded->at(catalog.banks.size())));
                readPending();
                pendingBank = id;
                pending = std::move(next);
            } else if (const Json* cues = item.find("cues")) {
                readPending(); // Cues get their ids in the banks' order.
                readCues(*cues, id, reader, catalog);
            }
            bank.comments = reader.takeComments(item);
            catalog.banks.set(id, std::move(bank));
        }
        readPending();
    }

    /// Parsing is most of the time, so the next file is parsed on another thread while one's cues are read.
    std::function<JsonFile()> parsedLater(JsonFile file) const {
        if constexpr (hasThreads) {
            if (threading_ == Threading::Own) {
                const auto future = std::make_shared<std::future<JsonFile>>(std::async(parsed, std::move(file)));
                return [future] { return future->get(); };
            }
        }
        return [file = std::move(file)]() mutable { return parsed(std::move(file)); };
    }

    /// That limit is the project's, so no one bank is at fault, and the rest are not worth reading.
    void readCues(const Json& cues, BankId bank, RecordReader& reader, Catalog& catalog) {
        hasTooManyCues_ = hasTooManyCues_ || catalog.cues.size() + cues.items.size() > kindOf<Cue>.limit;
        reader.readRecords(kindOf<Cue>, cues, catalog, bank);
    }

    void readBankFile(BankId id, Bank& bank, JsonFile file, Catalog& catalog) {
        const std::size_t firstProblem = result_.problems.size();
        const RecordTable<Cue> cuesBefore = catalog.cues;
        std::optional<Json> root = rootOf(std::move(file));
        if (root && result_.isOlderFormat) migrateBankFile(*root, *bank.file, result_.problems);
        RecordReader reader(*bank.file, result_.problems);
        if (root && reader.expect(*root, Json::Type::Object, "the file")) {
            for (const Json& member : root->items) {
                if (member.key == "cues")
                    readCues(member, id, reader, catalog);
                else if (member.key == "banks" && root->find("cuestack"))
                    reader.fail(member, "", "this is a project, not a bank file");
                else
                    bank.unknownInFile.push_back(withoutComments(member));
            }
            bank.commentsInFile = reader.takeComments(*root);
        }
        bank.unreadable = !root || reader.failed();
        if (bank.unreadable) catalog.cues = cuesBefore;
        for (std::size_t index = firstProblem; index < result_.problems.size(); ++index)
            result_.problems[index].subject = id;
    }

    void borrowCues(Catalog& stacks) {
        if (fileName_ == catalogBesideStacks) return;
        const auto warn = [&](const std::string& message) {
            result_.problems.push_back({.severity = Severity::Warning, .file = fileName_, .message = message});
        };
        const std::string noCues = "no cues were taken from the catalog.json beside it: ";
        std::string text;
        try {
            text = source_(catalogBesideStacks);
        } catch (const UnusableFile& error) {
            return warn(noCues + error.what());
        } catch (const std::runtime_error&) {
            return; // Most stack files have no catalog beside them.
        }
        const ReadProject beside = readProject(catalogBesideStacks, [&](const std::string& path) {
            return path == catalogBesideStacks ? std::move(text) : source_(path);
        });
        const auto error = std::ranges::find(beside.problems, Severity::Error, &Problem::severity);
        const bool hasError = error != beside.problems.end();
        if (!beside.catalog || beside.catalog->shape != Shape::Project)
            return warn(noCues + (hasError ? describe(*error) : "it is no catalog"));
        if (hasError) warn("a bank of the catalog.json beside it was left out: " + describe(*error));
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if (!std::is_same_v<Record, Stack>) tableOf<Record>(stacks) = tableOf<Record>(*beside.catalog);
        });
        forEachSection([&](const char* /*key*/, auto section) { stacks.*section = *beside.catalog.*section; });
    }

    const std::string& fileName_;
    const FileSource& source_;
    const Threading threading_;
    ReadProject result_;
    std::size_t bytesRead_ = 0;
    bool hasTooManyCues_ = false;
};

} // namespace

std::string readJsonFile(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw std::runtime_error(error.message());
    if (size > limits::jsonFileBytes)
        throw UnusableFile(fmt::format("the file is over the limit of {} MiB", limits::jsonFileBytes >> 20));
    std::string text(size, '\0');
    // A stream would bring the C++ locales into the runtime.
#ifdef _WIN32
    std::FILE* const opened = _wfopen(path.c_str(), L"rb");
#else
    std::FILE* const opened = std::fopen(path.c_str(), "rb");
#endif
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(opened, std::fclose);
    if (!file || std::fread(text.data(), 1, text.size(), opened) != text.size())
        throw UnusableFile(file && std::feof(opened) ? "it shrank while it was being read"
                                                     : std::generic_category().message(errno));
    return text;
}

ReadProject readProject(const std::string& fileName, const FileSource& source, Threading threading) {
    return ProjectReader(fileName, source, threading).read();
}

ReadProject readProject(const std::filesystem::path& projectFile) {
    return readProject(
        pathToUtf8(projectFile.filename()),
        [&](const std::string& path) { return readJsonFile(projectFile.parent_path() / pathFromUtf8(path)); },
        usualThreading);
}

std::optional<Catalog> readStackText(std::string_view text, const std::string& fileName, Problems& problems,
                                     Shape shape) {
    const std::optional<Json> root = parseJson(text, fileName, problems).root;
    RecordReader reader(fileName, problems);
    return root ? readStackRoot(*root, reader, shape) : std::nullopt;
}

} // namespace cuestack
