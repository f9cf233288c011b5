<?php
class LagoonVariant_adjudicatorPreGame extends adjudicatorPreGame {
    protected $countryUnits = ['Venice' => ['Venice' => 'Army'], 'Dalmatia' => ['Zara &amp; Nona' => 'Fleet']];
}
