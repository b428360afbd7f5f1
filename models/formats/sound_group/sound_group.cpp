#include "models/formats/sound_group/sound_group.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "models/base/file_text.h"

#include <QLocale>
#include <QXmlStreamReader>

#include <cmath>

namespace cuestack {
namespace {

/// A gain or a pitch. The game gives ratios, where a cue has a middle and a spread on a logarithmic scale.
struct GroupRange {
    const char* name;
    double defaultRatio;
    double defaultLower;
    double defaultUpper;
    double fixedCap;    ///< The game caps a fixed value, but not a range.
    double perDoubling; ///< In the cue's unit.
    double lowest;
    double highest;
    double Cue::*middle;
    double Cue::*spread;

    QString flag() const { return QString("Rand") + name; }
    QString lower() const { return name + QString("Lower"); }
    QString upper() const { return name + QString("Upper"); }
};

constexpr double dbPerDoubling = 6.020599913279624;
constexpr GroupRange gainRange{
    "Gain", 0.7, 0.8, 1, 1, dbPerDoubling, silenceDb, maxGainDb, &Cue::gainDb, &Cue::gainRandomDb};
constexpr GroupRange pitchRange{"Pitch", 1,           0.9,        1.1,           HUGE_VAL,
                                12,      -maxPitchSt, maxPitchSt, &Cue::pitchSt, &Cue::pitchRandomSt};

const QStringList& usedElements() {
    static const QStringList names{"Path",  "Sound",     "Gain",       "RandGain",   "GainLower",   "GainUpper",
                                   "Pitch", "RandPitch", "PitchLower", "PitchUpper", "Omnipresent", "Distanceless"};
    return names;
}

QString usualSpelling(QStringView name) {
    for (const QString& known : usedElements())
        if (name.compare(known, Qt::CaseInsensitive) == 0) return known;
    return name.toString();
}

class GroupValues {
public:
    GroupValues(const SoundGroup& group, std::vector<Remark>& remarks) : group_(group), remarks_(remarks) {}

    bool isOn(const QString& name) {
        const SoundGroup::Element* element = group_.find(name);
        if (element && element->text != "0" && element->text != "1")
            remark(name, "is " + inQuotes(element->text.toStdString()) + ", and the game takes only 1 for on");
        return element && element->text == "1";
    }

    void read(const GroupRange& range, Cue& cue) {
        constexpr double widestSpread = 24;
        const bool isRandom = isOn(range.flag());
        const QString name = isRandom ? range.lower() : range.name;
        double lower = ratio(name, isRandom ? range.defaultLower : range.defaultRatio);
        if (!isRandom && lower > range.fixedCap) {
            remark(name, "is over 1, which the game plays as 1");
            lower = range.fixedCap;
        }
        double upper = isRandom ? ratio(range.upper(), range.defaultUpper) : lower;
        if (lower > upper) std::swap(lower, upper);
        if (&range == &gainRange && lower <= 0 && upper > 0) {
            remark(name, "is silence, which a range in decibels cannot reach; the range spans 20 dB");
            lower = upper / 10;
        }
        const auto scaled = [&](double value) { return value > 0 ? range.perDoubling * std::log2(value) : -HUGE_VAL; };
        const double high = std::clamp(scaled(upper), range.lowest, range.highest);
        const double low = std::clamp(scaled(lower), std::max(range.lowest, high - 2 * widestSpread), high);
        const bool isSilence = &range == &gainRange && upper <= 0;
        if (!isSilence && (low != scaled(lower) || high != scaled(upper)))
            remark(name, "goes beyond what a cue allows; it stops at " +
                             ratioText(range, low != scaled(lower) ? low : high).toStdString());
        const auto rounded = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
        cue.*range.middle = rounded((low + high) / 2);
        cue.*range.spread = rounded((high - low) / 2);
    }

    static QString ratioText(const GroupRange& range, double value) {
        constexpr int decimals = 5;
        const QString digits = QString::number(std::exp2(value / range.perDoubling), 'g', 4);
        return QString::number(QString::number(digits.toDouble(), 'f', decimals).toDouble(), 'f',
                               QLocale::FloatingPointShortest);
    }

private:
    double ratio(const QString& name, double fallback) {
        const SoundGroup::Element* element = group_.find(name);
        if (!element) return fallback;
        bool isNumber = false;
        const double number = QString(element->text).replace(',', '.').toDouble(&isNumber);
        if (isNumber && std::isfinite(number)) return number;
        remark(name, "is " + inQuotes(element->text.toStdString()) + ", which is no number; it counts as " +
                         numberText(fallback));
        return fallback;
    }

    void remark(const QString& name, const std::string& text) {
        const SoundGroup::Element* element = group_.find(name);
        remarks_.push_back({element ? element->line : 0, name.toStdString() + ' ' + text});
    }

    const SoundGroup& group_;
    std::vector<Remark>& remarks_;
};

} // namespace

const SoundGroup::Element* SoundGroup::find(const QString& name) const {
    const auto element = std::ranges::find(elements, name, &Element::name);
    return element == elements.end() ? nullptr : &*element;
}

void SoundGroup::set(const QString& name, const QString& text) {
    if (const auto element = std::ranges::find(elements, name, &Element::name); element != elements.end())
        element->text = text;
    else
        elements.push_back({name, text});
}

SoundGroup readSoundGroup(const QByteArray& xml) {
    constexpr std::size_t mostElements = 256;
    QXmlStreamReader reader(xml);
    const auto line = [&] { return static_cast<int>(reader.lineNumber()); };
    // XML may declare its encoding. With none it is UTF-8, which Qt does not then check.
    reader.readNext();
    if (reader.hasError() || reader.documentEncoding().isEmpty() ||
        reader.documentEncoding().startsWith(u"UTF", Qt::CaseInsensitive))
        strictTextOf(xml);
    if (reader.readNextStartElement() && reader.name().compare(u"SoundGroup", Qt::CaseInsensitive) != 0)
        throw FormatError("it is XML, but its root is not SoundGroup", line());
    SoundGroup group;
    while (reader.readNextStartElement()) {
        SoundGroup::Element element{usualSpelling(reader.name()), {}, line()};
        element.text = reader.readElementText(QXmlStreamReader::SkipChildElements).trimmed();
        std::erase_if(group.elements, [&](const SoundGroup::Element& old) { return old.name == element.name; });
        if (element.name != "Sound")
            group.elements.push_back(element);
        else if (!element.text.isEmpty())
            group.sounds.push_back(element);
        if (group.sounds.size() > limits::clipsPerCue || group.elements.size() > mostElements)
            throw FormatError("it has more than the limit of 1024 sounds or 256 other elements", line());
    }
    while (!reader.atEnd()) reader.readNext();
    if (reader.hasError()) throw FormatError("the XML is broken: " + reader.errorString().toStdString(), line());
    return group;
}

QByteArray writeSoundGroup(const SoundGroup& group) {
    QByteArray xml;
    QXmlStreamWriter writer(&xml);
    writer.setAutoFormatting(true);
    writer.setAutoFormattingIndent(-1);
    writer.writeStartDocument();
    writer.writeStartElement("SoundGroup");
    for (const auto* list : {&group.elements, &group.sounds})
        for (const SoundGroup::Element& element : *list) writer.writeTextElement(element.name, element.text);
    writer.writeEndDocument();
    return xml;
}

Cue cueOfGroup(const SoundGroup& group, std::vector<Remark>& remarks) {
    GroupValues values(group, remarks);
    Cue cue{.allowRepeat = true, .mode = ClipMode::Random};
    values.read(gainRange, cue);
    values.read(pitchRange, cue);
    if (values.isOn("Omnipresent"))
        cue.space = Space::None;
    else if (!values.isOn("Distanceless"))
        cue.falloff = {{1, 1}, {350, 0.5}}; // On screen, with the game's shipped settings.
    return cue;
}

QStringList unusedElementsOf(const SoundGroup& group) {
    QStringList names;
    for (const SoundGroup::Element& element : group.elements)
        if (!usedElements().contains(element.name)) names += element.name;
    return names;
}

void fitGroupToCue(SoundGroup& group, const Cue& cue) {
    std::vector<Remark> ignored;
    const Cue given = cueOfGroup(group, ignored);
    for (const GroupRange& range : {gainRange, pitchRange}) {
        const double middle = cue.*range.middle;
        const double spread = cue.*range.spread;
        if (middle == given.*range.middle && spread == given.*range.spread) continue;
        const bool needsRange = spread != 0 || std::exp2(middle / range.perDoubling) > range.fixedCap;
        group.set(range.flag(), needsRange ? "1" : "0");
        if (needsRange) {
            group.set(range.lower(), GroupValues::ratioText(range, middle - spread));
            group.set(range.upper(), GroupValues::ratioText(range, middle + spread));
        } else {
            group.set(range.name, GroupValues::ratioText(range, middle));
        }
    }
    if ((cue.space == Space::None) == (given.space == Space::None) && cue.falloff.empty() == given.falloff.empty())
        return;
    group.set("Omnipresent", cue.space == Space::None ? "1" : "0");
    group.set("Distanceless", cue.space != Space::None && cue.falloff.empty() ? "1" : "0");
}

} // namespace cuestack
