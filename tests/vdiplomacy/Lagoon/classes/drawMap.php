<?php
class LagoonVariant_drawMap extends drawMap {
    protected $countryColors = [0 => [200, 190, 160], 1 => [200, 0, 0], 2 => [0, 0, 200]];
    function resources() { return ['map' => 'variants/Lagoon/resources/large.png']; }
}
