#include "models/formats/file_kind.h"

#include "engine/base/text.h"
#include "models/formats/dreamfactory/dreamfactory_bank.h"
#include "models/formats/fighters/mus_score.h"
#include "models/formats/midi/xmi_sequences.h"
#include "models/formats/nethack/nethack_config.h"
#include "models/formats/sheet/cue_csv.h"

#include <QRegularExpression>
#include <QStringDecoder>

namespace cuestack {
namespace {

struct KindMark {
    std::size_t offset;
    std::string_view bytes;
    FileKind kind;
};

constexpr std::array kindMarks{
    KindMark{8, "WAVE", FileKind::Audio},
    KindMark{8, "AIFF", FileKind::Audio},
    KindMark{8, "AIFC", FileKind::Audio},
    KindMark{0, "fLaC", FileKind::Audio},
    KindMark{0, "OggS", FileKind::Audio},
    KindMark{0, "caff", FileKind::Audio},
    KindMark{0, ".snd", FileKind::Audio},
    KindMark{0, "MThd", FileKind::Midi},
    KindMark{8, "RMID", FileKind::Midi},
    KindMark{4, "ftypheic", FileKind::Unknown},
    KindMark{4, "ftypmif1", FileKind::Unknown},
    KindMark{4, "ftypavif", FileKind::Unknown},
    KindMark{4, "ftyp", FileKind::Audio},
    KindMark{0, "\x30\x26\xb2\x75\x8e\x66\xcf\x11", FileKind::Audio},
    KindMark{30, "mimetypeapplication/vnd.oasis.opendocument.spreadsheet", FileKind::Workbook},
};

FileKind kindOfSuffix(const QString& suffix) {
    const std::string name = "x." + suffix.toStdString();
    const auto isOneOf = [&](const QStringList& suffixes) { return suffixes.contains(suffix, Qt::CaseInsensitive); };
    if (withoutAudioExtension(name) != name) return FileKind::Audio;
    if (isOneOf({"m4a", "aac", "wma", "xm", "it", "s3m", "amr"})) return FileKind::Audio;
    if (isOneOf({"mid", "midi"})) return FileKind::Midi;
    if (isOneOf({"xmi"})) return FileKind::Xmi;
    if (isOneOf({"trk", "sfx"})) return FileKind::DreamFactory;
    if (isOneOf({"csv", "tsv"})) return FileKind::Sheet;
    if (isOneOf({"xls", "xlsx", "ods", "numbers"})) return FileKind::Workbook;
    return FileKind::Unknown;
}

FileKind kindOfText(const QString& text) {
    static const QRegularExpression groupRoot(R"(<SoundGroup[\s>/])", QRegularExpression::CaseInsensitiveOption);
    const QStringView start = QStringView(text).trimmed();
    if (start.startsWith('<') && text.contains(groupRoot)) return FileKind::SoundGroup;
    if (hasSoundLines(text)) return FileKind::NetHack;
    if (start.startsWith('{') || start.startsWith(u"//") || start.startsWith(u"/*")) return FileKind::Json;
    return sheetHeadingsIn(text) >= 2 ? FileKind::Sheet : FileKind::Unknown;
}

} // namespace

bool mayBeText(const QByteArray& head) {
    return QStringConverter::encodingForData(head) || !head.contains('\0');
}

FileKind fileKindOf(const QByteArray& head, qint64 fileBytes, const QString& suffix) {
    const std::string_view bytes(head.constData(), static_cast<std::size_t>(head.size()));
    const FileKind named = kindOfSuffix(suffix);
    if (bytes.starts_with("version https://git-lfs"))
        return named != FileKind::Unknown || rawRateHz(suffix) ? FileKind::Audio : FileKind::Unknown;
    if (isDreamFactoryBank(bytes, static_cast<std::uintmax_t>(fileBytes))) return FileKind::DreamFactory;
    if (isXmi(bytes)) return FileKind::Xmi;
    if (isMusModule(bytes, suffix.compare("mus", Qt::CaseInsensitive) == 0)) return FileKind::Mus;
    for (const KindMark& mark : kindMarks)
        if (bytes.size() > mark.offset && bytes.substr(mark.offset).starts_with(mark.bytes)) return mark.kind;
    if (rawRateHz(suffix)) return FileKind::Raw;
    if (bytes.starts_with("ID3")) return FileKind::Audio;
    const FileKind written = mayBeText(head) ? kindOfText(textOf(head)) : FileKind::Unknown;
    if (written != FileKind::Unknown) return written;
    return named == FileKind::Sheet && bytes.starts_with("PK\3\4") ? FileKind::Workbook : named;
}

std::optional<int> rawRateHz(const QString& suffix) {
    for (const auto& [name, rateHz] : {std::pair{"5k", 5512}, {"8k", 8000}, {"11k", 11'025}, {"22k", 22'050}})
        if (suffix.compare(name, Qt::CaseInsensitive) == 0) return rateHz;
    return std::nullopt;
}

} // namespace cuestack
