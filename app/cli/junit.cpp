#include "app/cli/junit.h"

#include "models/base/qt_text.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace cuestack::cli {
namespace {

/// XML has no way to write these, and a name may hold them.
QString withoutControls(QString text) {
    static const QRegularExpression control(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
    return text.replace(control, "?");
}

void writeCase(QXmlStreamWriter& xml, const QString& suite, const QString& name, const char* outcome,
               const QString& message) {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", withoutControls(suite));
    xml.writeAttribute("name", withoutControls(name));
    xml.writeStartElement(outcome ? outcome : "system-out");
    if (outcome) xml.writeAttribute("message", withoutControls(message.section('\n', 0, 0)));
    xml.writeCharacters(withoutControls(message));
    xml.writeEndElement();
    xml.writeEndElement();
}

void writeSuite(QXmlStreamWriter& xml, const TestedFile& file) {
    const std::vector<TestLine>& lines = file.report.lines;
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", withoutControls(file.name));
    xml.writeAttribute("tests", QString::number(std::max<std::size_t>(lines.size(), 1)));
    xml.writeAttribute("failures", QString::number(std::ranges::count(lines, false, &TestLine::passes)));
    xml.writeAttribute("errors", hasErrors(file.report.problems) ? "1" : "0");
    xml.writeAttribute("skipped", file.report.isUntested() ? "1" : "0");
    xml.writeAttribute("time", QString::number(file.seconds, 'f', 3));
    // Numbered, since servers merge cases of one name.
    int number = 0;
    for (const TestLine& line : lines)
        writeCase(xml, file.name, QString::number(++number) + ": " + subjectOf(line.expectation),
                  line.passes() ? nullptr : "failure", verdictOf(line));
    if (file.report.isUntested()) writeCase(xml, file.name, "scenario", "skipped", "it has no expect");
    if (hasErrors(file.report.problems)) {
        QStringList errors;
        for (const Problem& problem : file.report.problems)
            if (problem.severity == Severity::Error) errors += toQt(describe(problem));
        writeCase(xml, file.name, "scenario", "error", errors.join('\n'));
    }
    xml.writeEndElement();
}

} // namespace

QByteArray junitXml(const std::vector<TestedFile>& files) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    for (const TestedFile& file : files) writeSuite(xml, file);
    xml.writeEndDocument();
    return bytes;
}

} // namespace cuestack::cli
