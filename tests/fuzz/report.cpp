#include <algorithm>

#include "clgauge/report/difference_text.hpp"
#include "clgauge/report/html.hpp"
#include "clgauge/report/summary.hpp"
#include "fuzz.hpp"

void clgauge::fuzz(std::string_view text) {
  const Profile profile = Profile::parse(text);
  require(summary(profile).find('\x1b') == std::string::npos, "a profile cannot steer the terminal");

  const std::vector<Subject> subjects{{profile.device.at("name").text(), profile}};
  const std::string page = html_report(subjects, device_plots(subjects));
  require(page.find("<script") == std::string::npos, "a profile's text stays text");

  const Difference difference = compare(profile, profile, {});
  require(std::ranges::all_of(difference.figures,
                              [](const auto& figure) { return figure.verdict == Verdict::same; }),
          "a profile is the same as itself");
  difference_markdown(difference, true);
}
