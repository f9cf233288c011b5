<?php
$territoryRawData = [
    ['Venice', 'Coast', 'Yes', 1, 50, 50],
    ['Monte Baldo', 'Land', 'No', 0, 150, 50],
    ['Montona', 'Coast', 'Yes', 0, 250, 50],
    ['Montona (West Coast)', 'Coast', 'No', 0, 210, 80],
    ['Montona (East Coast)', 'Coast', 'No', 0, 290, 80],
    ['Zara &amp; Nona', 'Coast', 'Yes', 2, 350, 50],
    ['Sant\'Elena', 'Coast', 'Yes', 0, 50, 150],
    ['Gulf of Trieste', 'Sea', 'No', 0, 150, 150],
    ['Quarnero', 'Sea', 'No', 0, 250, 150],
    ['Holm', 'Coast', 'Yes', 0, 350, 150],
    ['key to the colours', 'Land', 'No', 1, 50, 250],
];
foreach ($territoryRawData as $territoryRawRow) list($name, $type, $supply, $countryID, $x, $y) = $territoryRawRow;

$bordersRawData = [
    ['Venice', 'Monte Baldo', 'No', 'Yes'],
    ['Monte Baldo', 'Montona', 'No', 'Yes'],
    ['Montona', 'Zara &amp; Nona', 'Yes', 'Yes'],
    ['Montona (East Coast)', 'Zara &amp; Nona', 'Yes', 'No'],
    ['Montona (East Coast)', 'Quarnero', 'Yes', 'No'],
    ['Montona (West Coast)', 'Gulf of Trieste', 'Yes', 'No'],
    ['Venice', 'Gulf of Trieste', 'Yes', 'No'],
    ['Sant\'Elena', 'Gulf of Trieste', 'Yes', 'No'],
    ['Gulf of Trieste', 'Quarnero', 'Yes', 'No'],
    ['Quarnero', 'Zara &amp; Nona', 'Yes', 'No'],
    ['Quarnero', 'Holm', 'Yes', 'No'],
];
foreach ($bordersRawData as $borderRawRow) list($from, $to, $fleets, $armies) = $borderRawRow;
