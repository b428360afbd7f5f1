#include "engine/catalog/files/folder_path.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/records.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/german_locale.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

#include <random>

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

const ProjectTexts savedProject{{"p.json", R"({
  "cuestack": 2,
  "voices": { "physical": 64, "spare": 2 },
  "zebra": { "z": 18446744073709551615, "a": 123456789012345678901234567890 },
  "apple": null,
  "banks": [
    { "name": "world", "file": "banks/world.json", "owner": "Jo" },
    {
      "name": "ui",
      "open": false,
      "cues": {
        "click": {
          "clips": ["Größe/足音 01.wav"]
        }
      }
    }
  ],
  "stacks": {
    "voice": { "limit": 0, "when_full": "wait" },
    "music": {
      "async": false,
      "tracks": [
        { "target": "wind", "priority": -1, "note": "say \"hi\"\n" }
      ]
    }
  },
  "buses": {
    "sfx": { "gain_db": -3.5, "colour": "red" },
    "ambience": { "parent": "sfx" }
  }
}
)"},
                                {"banks/world.json", R"({
  "notes": [1, 2.5],
  "cues": {
    "wind": {
      "pan": 0.1,
      "loop": true,
      "falloff": [
        [0, 1],
        [10, 0]
      ],
      "aliases": ["breeze"],
      "clips": [
        "a.wav",
        { "file": "b.wav", "end_frame": 1000000000000, "weight": 2 }
      ]
    },
    "axe": {
      "clips": []
    }
  }
}
)"}};

const std::string typedStacks =
    R"({"z": {"tracks": [{"x": 1, "target": "a"}], "async": false}, "note": "hi", "a": {}})";
const std::string savedStacks = R"({
  "note": "hi",
  "z": {
    "limit": null,
    "async": false,
    "tracks": [
      { "target": "a", "async": false, "x": 1 }
    ]
  },
  "a": {
    "limit": null,
    "tracks": []
  }
}
)";

ProjectTexts textsOf(const Catalog& catalog) {
    ProjectTexts texts{{"p.json", writeProjectFile(catalog)}};
    std::set<BankId> inFiles;
    for (const BankId id : catalog.banks.ids())
        if (catalog.banks[id].file) inFiles.insert(id);
    for (const auto& [id, text] : writeBankFiles(catalog, inFiles)) texts[*catalog.banks[id].file] = text;
    return texts;
}

/// The lines from the first that differs to the last, on the side that has more of them.
qsizetype changedLines(const ProjectTexts& before, const ProjectTexts& after) {
    qsizetype changed = 0;
    for (const auto& [path, text] : before) {
        QStringList old = QString::fromStdString(text).split('\n');
        QStringList now = QString::fromStdString(after.at(path)).split('\n');
        while (!old.empty() && !now.empty() && old.first() == now.first()) old.pop_front(), now.pop_front();
        while (!old.empty() && !now.empty() && old.last() == now.last()) old.pop_back(), now.pop_back();
        changed += std::max(old.size(), now.size());
    }
    return changed;
}

/// Makes any catalog that the field tables allow, with text that looks like JSON's own punctuation.
class CatalogDice {
public:
    explicit CatalogDice(unsigned seed) : random_(seed) {}

    Catalog catalog() {
        Catalog catalog{};
        catalog.voices = record<VoiceLimits>();
        catalog.media = record<MediaLimits>();
        catalog.unknown = unknownKeys();
        for (int rank = 0, count = below(4); rank < count; ++rank) addBank(catalog, rank);
        for (int rank = 0, count = below(3); rank < count; ++rank) {
            auto stack = record<Stack>();
            stack.name = name();
            stack.rank = rank;
            for (int left = below(3); left > 0; --left) stack.tracks.push_back(record<Track>());
            catalog.stacks.add(stack);
        }
        for (int left = below(3); left > 0; --left) {
            auto bus = record<Bus>();
            bus.name = name();
            bus.curves = curves();
            for (int sends = below(3); sends > 0; --sends) bus.sends.push_back(record<Send>());
            for (int ducks = below(3); ducks > 0; --ducks) bus.duckedBy.push_back(record<Duck>());
            catalog.buses.add(bus);
        }
        for (int left = below(3); left > 0; --left) {
            auto parameter = record<Parameter>();
            parameter.name = name();
            catalog.parameters.add(parameter);
        }
        for (int left = below(3); left > 0; --left) {
            auto snapshot = record<Snapshot>();
            snapshot.name = name();
            for (int buses = below(3); buses > 0; --buses)
                snapshot.buses.emplace_back(record<SnapshotLevel>()).bus = name();
            catalog.snapshots.add(snapshot);
        }
        return catalog;
    }

private:
    int below(unsigned count) { return static_cast<int>(random_() % count); }

    std::string name() {
        static const std::array pieces{"a",  "#",  "//",   "/*", "*/", "\"", ",]",
                                       "}{", "\n", "\x01", "足", "🔊",  " ",  "<<<<<<<"};
        std::string text;
        for (int left = below(4); left > 0; --left) text += pieces[below(pieces.size())];
        return text + std::to_string(++names_);
    }

    Json json(int depth) {
        switch (below(depth < 3 ? 6 : 4)) {
        case 0: return {};
        case 1: return Json::ofBool(below(2) == 0);
        case 2: return Json::ofNumber(std::ldexp(below(2001) - 1000, below(80) - 40));
        case 3: return Json::ofString(name() + '\\');
        default: break;
        }
        const bool isList = below(2) == 0;
        Json container = isList ? Json::array() : Json::object();
        for (int left = below(4); left > 0; --left) container.add(isList ? "" : name(), json(depth + 1));
        return container;
    }

    UnknownKeys unknownKeys() {
        Json object = Json::object();
        while (below(3) == 0) object.add(name(), json(0));
        return object.items;
    }

    Value value(const FieldInfo& field) {
        if (!field.refusal(field.defaultValue) && below(2) == 0) return field.defaultValue;
        const double number = std::lerp(field.min, field.max, below(8) / 7.0);
        switch (field.type) {
        case FieldType::Flag: return below(2) == 0;
        case FieldType::Number: return number;
        case FieldType::Integer: return std::trunc(number);
        case FieldType::Choice: return std::string(field.choices[below(static_cast<int>(field.choices.size()))].key);
        default: return name();
        }
    }

    template <class Record>
    Record record() {
        Record record{.unknown = unknownKeys()};
        for (const Field<Record>& field : fieldsOf<Record>()) field.set(record, value(field));
        return record;
    }

    std::vector<Point> points(const PointFields& fields, int count) {
        std::vector<Point> made;
        made.reserve(count);
        for (int x = 0; x < count; ++x) made.push_back({x / 3.0, std::get<double>(value(fields.y))});
        return made;
    }

    std::vector<Curve> curves() {
        std::vector<Curve> made;
        while (below(3) == 0) {
            Curve& curve = made.emplace_back(record<Curve>());
            curve.points = points(pointFieldsOf(curve.target), 1 + below(3));
        }
        return made;
    }

    void addBank(Catalog& catalog, int rank) {
        auto bank = record<Bank>();
        bank.name = name();
        bank.rank = rank;
        if (below(2) == 0) bank.file.reset();
        if (bank.file) bank.unknownInFile = unknownKeys();
        const BankId id = catalog.banks.add(bank);
        for (int cuesLeft = below(4); cuesLeft > 0; --cuesLeft) {
            auto cue = record<Cue>();
            cue.name = name();
            cue.bank = id;
            for (int left = below(3); left > 0; --left)
                cue.clips.push_back(below(2) == 0 ? record<Clip>() : Clip{name()});
            for (int left = below(3); left > 0; --left) cue.aliases.push_back(name());
            for (int left = below(3); left > 0; --left) cue.layers.push_back(name());
            if (below(2) == 0) {
                fieldOf<Cue>("falloff").unset(cue);
                cue.falloff = points(falloffFields(), below(3));
            }
            if (cue.folder) cue.folder = cleanFolderPath(*cue.folder);
            cue.curves = curves();
            if (below(2) == 0)
                for (const FieldInfo& field : panWeightFields())
                    cue.panWeights.push_back(std::get<double>(value(field)));
            catalog.cues.add(cue);
        }
    }

    std::mt19937 random_;
    int names_ = 0;
};

/// Sets each setting in turn on one record, and gives the keys that changed more or less than one line.
template <class Record>
QStringList keysThatChangeOtherLines(IdOf<Record> id) {
    QStringList keys;
    for (const Field<Record>& field : fieldsOf<Record>()) {
        // Only a part names a cue, and a named falloff takes the place of a list.
        if (field.target == &kindOf<Cue> || field.target == &kindOf<Falloff>) continue;
        Catalog catalog = *readTexts(savedProject).catalog;
        tableOf<Record>(catalog).update(id, [&](Record& record) {
            if (field.type == FieldType::Flag)
                field.set(record, field.get(record) != Value(true));
            else if (field.type == FieldType::Choice)
                field.set(record, std::string(field.choices[1].key));
            else
                field.set(record, field.min < field.max ? Value(field.max) : Value(std::string("other")));
        });
        if (changedLines(savedProject, textsOf(catalog)) != 1) keys << field.key;
    }
    return keys;
}

} // namespace
#endif

class CatalogSavingTest : public QObject {
    Q_OBJECT

private slots:
    void aSavedProjectComesBackByteForByteWithItsUnknownKeysAndOrder() {
        const ReadProject read = readTexts(savedProject);
        QVERIFY(read.problems.empty());
        for (const auto& [path, text] : textsOf(*read.catalog))
            QCOMPARE(QString::fromStdString(text), QString::fromStdString(savedProject.at(path)));
    }

    void aStackFileKeepsItsShapeAndSpellsOutLimitAndAsync() {
        QCOMPARE(QString::fromStdString(writeProjectFile(*readText(typedStacks).catalog)),
                 QString::fromStdString(savedStacks));
    }

    void theOrderAndSpellingTypedDoNotChangeTheBytes() {
        const auto saved = [](const std::string& keys) {
            return writeProjectFile(*readText(projectWithCues("\"a\": {" + keys + "}")).catalog);
        };
        QCOMPARE(
            saved(
                "\"clips\": [{\"file\": \"x\"}], \"loop\": true, \"pan\": -0.0, \"stack\": null, \"gain_db\": -30e-1"),
            saved("\"gain_db\": -3, \"pan\": 0, \"loop\": true, \"stack\": null, \"clips\": [\"x\"]"));
    }

    void oneEditChangesOneLine() {
        for (const int index : {0, 1, 2}) QCOMPARE(keysThatChangeOtherLines<Cue>(CueId(index)), QStringList());
        for (const int index : {0, 1}) QCOMPARE(keysThatChangeOtherLines<Stack>(StackId(index)), QStringList());
        QCOMPARE(keysThatChangeOtherLines<Bus>(BusId(1)), QStringList());
    }

    void aGermanLocaleChangesNeitherTheNumbersReadNorTheBytesSaved() {
        const GermanLocale german;
        QVERIFY(GermanLocale::isActive());
        const Catalog catalog = *readTexts(savedProject).catalog;
        QCOMPARE(catalog.buses[BusId(1)].gainDb, -3.5);
        QVERIFY(textsOf(catalog) == savedProject);
    }

    void anyCatalogIsSavedAsStrictJsonThatReadsBackEqual() {
        for (unsigned seed = 0; seed < 200; ++seed) {
            const Catalog catalog = CatalogDice(seed).catalog();
            const ProjectTexts texts = textsOf(catalog);
            const QByteArray which = "seed " + QByteArray::number(seed);
            for (const auto& file : texts)
                QVERIFY2(QJsonDocument::fromJson(QByteArray::fromStdString(file.second)).isObject(), which);
            const ReadProject read = readTexts(texts);
            QVERIFY2(read.problems.empty() && read.catalog == catalog, which);
            QVERIFY2(textsOf(*read.catalog) == texts, which);
        }
    }
};

CUESTACK_SUITE(CatalogSavingTest)
#include "catalog_saving_test.moc"
