"""Where some plays have which metre. Model-labelled, from the usual conspectus metrorum."""

import re

import numpy as np

SENARIUS, SEPTENARIUS, IAMBIC = "senarius", "trochaic septenarius", "iambic septenarius"
COMEDY = {
    "plautus.miles_gloriosus": {
        SENARIUS: "1-155 481-595 813-873 1094-1136 1284-1310 1378-1393",
        SEPTENARIUS: "156-353 426-480 596-812 947-1010 1137-1215 1311-1377 1394-1437",
        IAMBIC: "354-425 874-946 1216-1283",
    },
    "plautus.trinummus": {
        SENARIUS: "1-222 392-601 729-819 998-1007 1093-1114",
        SEPTENARIUS: "301-391 602-728 843-997 1008-1092 1120-1189",
    },
    "plautus.captivi": {
        SENARIUS: "1-194 361-384 659-767",
        SEPTENARIUS: "242-360 385-497 541-658 930-1028",
    },
    "ter.phormio": {
        SENARIUS: "1-152 254-314 348-464 567-712 884-1010",
        SEPTENARIUS: "315-347 504-566 841-883 1011-1055",
    },
}
DEVELOPMENT_COMEDY = {
    "plautus.mercator": {
        SENARIUS: "1-110 225-334 544-587 667-829",
        SEPTENARIUS: "364-498 588-666 830-1026",
    },
    "ter.hecyra": {
        SENARIUS: "1-197 409-450 485-515 623-726",
        SEPTENARIUS: "361-408 451-484",
    },
}
# By Perseus's number for the play
SENECA_TRIMETERS = {
    "phi001": "1-124 205-523 592-829 895-1053 1138-1344",  # Hercules
    "phi002": "1-66 164-370 409-704 736-813 861-1008 1056-1179",  # Trojan Women
    "phi003": "1-664",  # Phoenician Women
    "phi004": "1-55 116-300 380-578 670-739 879-1027",  # Medea
    "phi005": "85-273 358-735 829-958 991-1122 1156-1200 1213-1280",  # Phaedra
    "phi006": "1-109 202-222 239-402 509-708 764-881 915-979 998-1061",  # Oedipus
    "phi007": "1-56 108-309 392-588 693-758 775-807 867-1012",  # Agamemnon
    "phi008": "1-121 176-335 404-545 623-788 885-919 970-1112",  # Thyestes
}
SENECA_ANAPAESTS = {
    "phi001": "125-201 1054-1137",
    "phi002": "67-163 705-735",
    "phi004": "301-379 787-842",
    "phi005": "1-84 325-357 959-988",
    "phi007": "57-107 310-387",
    "phi008": "789-884 920-969",
}


def within(scansion, ranges):
    """Which lines have their numbers in some ranges. A verse that speakers share counts once."""
    spans = [range(int(a), int(b) + 1) for a, b in re.findall(r"(\d+)-(\d+)", ranges)]
    numbers = [int(re.findall(r"\d+", f"0 {ref}")[-1]) for ref in scansion.passage.refs]
    inside = np.array([any(number in span for span in spans) for number in numbers])
    return inside & scansion.ends_verse
