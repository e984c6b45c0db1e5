"""Names that take in others. Whoever was born in Galway was born in Ireland and in Europe too."""

from hopsmith.text.names import name_key


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(name_key, names.split(",")))


# These overlap each other and the countries, so no other name is certainly apart from them.
_SWEEPING = _keys(
    """Earth, Africa, America, Americas, Antarctica, Arctic, Asia, Balkans, Caribbean, Eurasia,
    Europe, European Union, EU, Middle East, Oceania, Scandinavia, Central America, Latin America,
    North America, South America, Central Asia, East Asia, South Asia, Southeast Asia, East Africa,
    North Africa, West Africa, Central Europe, Eastern Europe, Western Europe, Britain,
    Great Britain, British Isles, United Kingdom, UK, U.K., US, U.S., USA, U.S.A., Soviet Union,
    USSR, Yugoslavia, Czechoslovakia, Czechia, Holland, Burma, Persia, Prussia, Korea, New England,
    Midwest"""
)
_COUNTRIES = _keys(
    """Afghanistan, Albania, Algeria, Angola, Argentina, Armenia, Australia, Austria, Azerbaijan,
    Bangladesh, Belarus, Belgium, Bolivia, Bosnia and Herzegovina, Botswana, Brazil, Bulgaria,
    Cambodia, Cameroon, Canada, Chile, China, Colombia, Congo, Costa Rica, Croatia, Cuba, Cyprus,
    Czech Republic, Denmark, Dominican Republic, Ecuador, Egypt, England, Estonia, Ethiopia, Fiji,
    Finland, France, Germany, Ghana, Greece, Guatemala, Haiti, Honduras, Hungary, Iceland, India,
    Indonesia, Iran, Iraq, Ireland, Israel, Italy, Jamaica, Japan, Jordan, Kazakhstan, Kenya,
    Kuwait, Laos, Latvia, Lebanon, Libya, Lithuania, Madagascar, Malaysia, Mali, Malta, Mexico,
    Moldova, Mongolia, Morocco, Mozambique, Myanmar, Namibia, Nepal, Netherlands, New Zealand,
    Nicaragua, Nigeria, North Korea, Northern Ireland, Norway, Pakistan, Panama, Paraguay, Peru,
    Philippines, Poland, Portugal, Qatar, Romania, Russia, Rwanda, Saudi Arabia, Scotland, Senegal,
    Serbia, Slovakia, Slovenia, Somalia, South Africa, South Korea, Spain, Sri Lanka, Sudan, Sweden,
    Switzerland, Syria, Taiwan, Tanzania, Thailand, Tunisia, Turkey, Uganda, Ukraine,
    United Arab Emirates, United States, United States of America, Uruguay, Uzbekistan, Venezuela,
    Vietnam, Wales, Yemen, Zambia, Zimbabwe"""
)
_STATES = _keys(
    """Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida,
    Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland,
    Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada,
    New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma,
    Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah,
    Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming, Alberta, British Columbia,
    Manitoba, Nova Scotia, Ontario, Quebec, Saskatchewan, New South Wales, Queensland,
    South Australia, Tasmania, Victoria, Western Australia"""
)
# One word for each country. English, Scottish and Welsh are left out, as British takes them in.
_DEMONYMS = _keys(
    """American, Argentine, Australian, Austrian, Belgian, Brazilian, British, Bulgarian, Canadian,
    Chilean, Chinese, Colombian, Croatian, Cuban, Czech, Danish, Dutch, Egyptian, Ethiopian,
    Filipino, Finnish, French, German, Ghanaian, Greek, Hungarian, Icelandic, Indian, Indonesian,
    Iranian, Iraqi, Irish, Israeli, Italian, Jamaican, Japanese, Kenyan, Malaysian, Mexican,
    Moroccan, Nigerian, Norwegian, Pakistani, Peruvian, Polish, Portuguese, Romanian, Russian,
    Serbian, South African, South Korean, Spanish, Swedish, Swiss, Thai, Turkish, Ukrainian,
    Venezuelan, Vietnamese"""
)
_DIVISIONS = frozenset("county district province region state territory".split())


def breadth(name: str) -> str | None:
    """A label that is equal for places of one rank. None for a sweeping one."""
    key = name_key(name)
    if key in _SWEEPING:
        return None
    if key in _COUNTRIES:
        return "country"
    return "state" if key in _STATES else min(_DIVISIONS.intersection(key.split()), default="local")


def is_demonym(name: str) -> bool:
    """Whether `name` is of one country's people. A Texan or a Buddhist may be American too."""
    return name_key(name) in _DEMONYMS
